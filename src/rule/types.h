#pragma once

#include <deque>
#include <map>

#include "rule/rule.h"
#include "rule/syntax/syntax.h"

namespace murmur::rule {

/// Describes a type. A value of any type is a flat list of scalars, whose types are in `numbers`.
struct Type {
    enum class Kind { Nothing, Scalar, Vector, Matrix, Array, Struct, Sampler };

    struct Field {
        std::string_view name;
        const Type* type;
        std::size_t first;  ///< This is the index of its first scalar in the struct.
        TextOffset offset;  ///< It is declared at this offset in the source.
    };

    Kind kind;
    std::string name;
    std::vector<Scalar> numbers{};
    const Type* element = nullptr;  ///< This is what [] gives: a component, a column or an element.
    std::size_t count = 0;          ///< This is how many of those there are.
    std::vector<Field> fields{};

    [[nodiscard]] std::size_t size() const { return numbers.size(); }
    [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
    [[nodiscard]] bool isScalarOrVector() const { return is(Kind::Scalar) || is(Kind::Vector); }
    /// Returns the type of the components of a scalar, a vector or a matrix, and None for any other type.
    [[nodiscard]] Scalar base() const {
        return isScalarOrVector() || is(Kind::Matrix) ? numbers[0] : Scalar::None;
    }
    [[nodiscard]] bool isNumeric() const { return base() > Scalar::Mask; }
    [[nodiscard]] bool isWhole() const { return base() == Scalar::Int || base() == Scalar::Word; }
    /// Returns whether GLSL converts a value of this type to `wanted` without being asked.
    [[nodiscard]] bool convertsTo(const Type* wanted) const;
    [[nodiscard]] const Field* find(std::string_view field) const;
    /// Returns the name with its article, as in "a float" or "an int".
    [[nodiscard]] std::string described() const;
};

/// Holds the types of one rule, for a world of 2 or 3 dimensions.
class Types {
public:
    /// The syntax must outlive this.
    Types(const Syntax& syntax, int dimensions, Edition edition, Mistakes& mistakes);
    Types(const Types&) = delete;

    /// `names` gives the constants that an array's size may use. `initial` gives any size that is left out.
    const Type* named(const TypeName& name, const WholeNames& names, const Expression* initial = nullptr);
    /// These return null if there is no such type. A rule's own struct hides a built-in type.
    const Type* find(std::string_view name);
    [[nodiscard]] const Type* vector(Scalar base, std::size_t size) const;
    [[nodiscard]] const Type* matrix(std::size_t columns, std::size_t rows) const;
    /// Returns the value of a global `const int`.
    [[nodiscard]] std::optional<std::int64_t> wholeConstant(std::string_view name) const;

    const Type* nothing;
    const Type* real;
    const Type* whole;
    const Type* flag;
    const Type* vec;  ///< This is vec2 or vec3, to match the world.
    const Type* world;
    const Type* sampler;  ///< Its scalars are those of a PictureWords.
    const Type* boid = nullptr;
    const Type* neighbor = nullptr;
    /// These are null unless the rule defines them. Totals count only if the rule has a tally() for them.
    const Type* sums = nullptr;
    const Type* memory = nullptr;
    const Type* totals = nullptr;
    /// This is null unless the rule has a struct Cell that a grid can hold. An older rule may have any other.
    const Type* cell = nullptr;
    bool callsCellBuiltins = false;  ///< The checker sets this.

    /// Throws the reason why `cell` is null. `use` is the name of the function that needs it.
    [[noreturn]] void refuseCells(const Token& use) const;

private:
    using Fields = std::vector<std::pair<std::string_view, const Type*>>;

    const Type* add(Type type);
    void addVectorsAndMatrices();
    const Type* addStruct(std::string_view name, const Fields& fields);
    const Type* arrayOf(const Type* element, std::int64_t count, TextOffset offset);
    const Type* define(const StructDefinition& definition);
    void defineBoids();
    void requireLimits();
    [[noreturn]] void refuseName(const Token& name) const;

    const Syntax& syntax_;
    Mistakes& mistakes_;
    std::deque<Type> all_;
    std::map<std::string, const Type*, std::less<>> builtIn_;
    /// A struct is null here while it is being defined, and after a mistake in it.
    std::map<std::string_view, const Type*> own_;
    std::map<std::pair<const Type*, std::int64_t>, const Type*> arrays_;
    std::map<std::string_view, std::int64_t> constants_;
};

/// A Neighbor's last two fields have no names: its index plus 1, and the key that it was picked by.
constexpr std::size_t kHiddenNeighborFields = 2;
/// A constructor may also leave out the two before those, which are `position` and `found`.
constexpr std::size_t kOptionalNeighborFields = 2;

/// Calls `visit(name, type, first)` for each scalar or Neighbor in a type. A name is like "heading.x".
using VisitPart = std::function<void(const std::string&, const Type&, std::size_t)>;
void forEachPart(const Type& type, const Type* neighbor, const VisitPart& visit);

}  // namespace murmur::rule
