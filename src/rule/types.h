#pragma once

#include <deque>

#include "rule/syntax.h"

namespace murmur::rule {

/// Describes a type. A value of any type is a flat list of scalars, whose types are in `numbers`.
struct Type {
    struct Field {
        std::string_view name;
        const Type* type;
        std::size_t first;  ///< This is the index of its first scalar in the struct.
        TextOffset offset;  ///< It is declared at this offset in the source.
    };

    std::string_view name;
    std::vector<Scalar> numbers;
    bool isStruct = false;
    std::vector<Field> fields{};

    [[nodiscard]] std::size_t size() const { return numbers.size(); }
    /// Returns whether this is float, vec2 or vec3.
    [[nodiscard]] bool isReal() const { return !isStruct && size() > 0 && numbers[0] == Scalar::Real; }
    [[nodiscard]] bool isVector() const { return !isStruct && size() > 1; }
    [[nodiscard]] const Field* find(std::string_view field) const;
    /// Returns the name with its article, as in "a float" or "an int".
    [[nodiscard]] std::string described() const;
};

/// Holds the types of one rule, for a world of 2 or 3 dimensions.
class Types {
public:
    /// The definitions must outlive this.
    Types(const std::vector<StructDefinition>& definitions, int dimensions);
    Types(const Types&) = delete;

    [[nodiscard]] const Type* named(const Token& name) const;
    /// find() and realOfSize() return null if there is no such type.
    [[nodiscard]] const Type* find(std::string_view name) const;
    [[nodiscard]] const Type* realOfSize(std::size_t size) const;
    [[nodiscard]] const Type* of(Scalar scalar) const;

    const Type* nothing;
    const Type* real;
    const Type* whole;
    const Type* flag;
    const Type* vec;  ///< This is vec2 or vec3, to match the world.
    const Type* world;
    const Type* boid = nullptr;
    const Type* neighbor = nullptr;
    const Type* sums;  ///< `sums` and `memory` are null unless the rule defines them.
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
