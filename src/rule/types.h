#pragma once

#include <deque>

#include "rule/syntax.h"

namespace murmur::rule {

/// A value of any type is a flat run of numbers.
struct Type {
    struct Field {
        std::string_view name;
        const Type* type;
        std::size_t first;  ///< Among the struct's numbers.
        Offset offset;      ///< In the text.
    };

    std::string_view name;
    std::vector<Scalar> numbers;
    bool isStruct = false;
    std::vector<Field> fields{};

    [[nodiscard]] std::size_t size() const { return numbers.size(); }
    /// A float, a vec2 or a vec3.
    [[nodiscard]] bool isReal() const { return !isStruct && size() > 0 && numbers[0] == Scalar::Real; }
    [[nodiscard]] bool isVector() const { return !isStruct && size() > 1; }
    [[nodiscard]] const Field* find(std::string_view field) const;
    /// "a float", "an int".
    [[nodiscard]] std::string described() const;
};

/// The types of one rule, in a world of 2 or 3 dimensions.
class Types {
public:
    /// The definitions must outlive this.
    Types(const std::vector<StructDefinition>& definitions, int dimensions);
    Types(const Types&) = delete;

    [[nodiscard]] const Type* named(const Token& name) const;
    /// These give null if there is none.
    [[nodiscard]] const Type* find(std::string_view name) const;
    [[nodiscard]] const Type* realOfSize(std::size_t size) const;
    [[nodiscard]] const Type* of(Scalar scalar) const;

    const Type* nothing;
    const Type* real;
    const Type* whole;
    const Type* flag;
    const Type* vec;  ///< A vector of the world.
    const Type* world;
    const Type* boid;
    const Type* neighbor;
    const Type* sums;  ///< These two are null unless the rule defines them.
    const Type* memory;

private:
    using Fields = std::vector<std::pair<std::string_view, const Type*>>;

    const Type* add(Type type);
    const Type* addStruct(std::string_view name, const Fields& fields);
    void define(const StructDefinition& definition);
    void defineBoids();

    const std::vector<StructDefinition>& definitions_;
    std::deque<Type> all_;
};

}  // namespace murmur::rule
