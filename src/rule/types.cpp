#include "rule/types.h"

#include <algorithm>

#include "rule/mistake.h"
#include "rule/rule.h"

namespace murmur::rule {
namespace {

constexpr std::size_t kMaxStructs = 100;
constexpr std::size_t kLargestStruct = 256;

void append(Type& type, std::string_view name, const Type* part, TextOffset offset) {
    type.fields.push_back({name, part, type.size(), offset});
    type.numbers.insert(type.numbers.end(), part->numbers.begin(), part->numbers.end());
}

void requireAtMost(const Type& type, std::size_t most) {
    for (const Type::Field& field : type.fields) {
        if (field.first + field.type->size() <= most) continue;
        throw Mistake(field.offset,
                      "struct {} holds up to {} numbers, and this one has {}; a vec2 counts as 2", type.name,
                      most, type.size());
    }
}

void requireSummable(const Type& sums) {
    for (const Type::Field& field : sums.fields) {
        if (std::ranges::all_of(field.type->numbers, [](Scalar number) { return number == Scalar::Real; }))
            continue;
        throw Mistake(field.offset,
                      "struct Sums holds only floats and vectors; make '{}' a float, and count with += 1.0",
                      field.name);
    }
}

}  // namespace

const Type::Field* Type::find(std::string_view field) const {
    const auto found = std::ranges::find(fields, field, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

std::string Type::described() const {
    if (name == "void") return "nothing";
    const bool takesAn = std::string_view("aeioAEIO").find(name[0]) != std::string_view::npos;
    return fmt::format("{} {}", takesAn ? "an" : "a", name);
}

Types::Types(const std::vector<StructDefinition>& definitions, int dimensions) : definitions_(definitions) {
    nothing = add({"void", {}});
    real = add({"float", {Scalar::Real}});
    whole = add({"int", {Scalar::Int}});
    flag = add({"bool", {Scalar::Mask}});
    add({"vec2", {Scalar::Real, Scalar::Real}});
    add({"vec3", {Scalar::Real, Scalar::Real, Scalar::Real}});
    vec = realOfSize(dimensions);
    world = addStruct("world", {{"size", vec}, {"center", vec}, {"food", vec}, {"step", whole}});

    // Boid and Neighbor contain a Memory, so they are defined straight after it.
    const auto isMemory = [](const StructDefinition& definition) { return definition.name.text == "Memory"; };
    if (std::ranges::none_of(definitions, isMemory)) defineBoids();
    for (const StructDefinition& definition : definitions) {
        define(definition);
        if (isMemory(definition)) defineBoids();
    }
    sums = find("Sums");
    memory = find("Memory");
    if (sums != nullptr) {
        requireSummable(*sums);
        requireAtMost(*sums, kMaxSums);
    }
    if (memory != nullptr) requireAtMost(*memory, kMaxMemory);
}

const Type* Types::add(Type type) {
    return &all_.emplace_back(std::move(type));
}

const Type* Types::addStruct(std::string_view name, const Fields& fields) {
    Type type{name, {}, true};
    for (const auto& [field, part] : fields) {
        if (part != nullptr) append(type, field, part, 0);
    }
    return add(std::move(type));
}

void Types::defineBoids() {
    const Type* kept = find("Memory");
    boid = addStruct(
        "Boid", {{"position", vec}, {"velocity", vec}, {"id", whole}, {"species", whole}, {"memory", kept}});
    neighbor = addStruct("Neighbor", {{"offset", vec},
                                      {"distance", real},
                                      {"velocity", vec},
                                      {"id", whole},
                                      {"species", whole},
                                      {"memory", kept}});
}

void Types::define(const StructDefinition& definition) {
    const Token& name = definition.name;
    if (name.text == "Boid" || name.text == "Neighbor" || name.text == "world")
        throw Mistake(name.offset, "every rule is given '{}' already; delete this struct, or rename it",
                      name.text);
    if (find(name.text) != nullptr) throw Mistake(name.offset, "there is already a struct {}", name.text);
    if (all_.size() > kMaxStructs) throw Mistake(name.offset, "there are too many structs");
    Type type{name.text, {}, true};
    for (const Variable& field : definition.fields) {
        const Type* part = named(field.typeName);
        if (part == nothing) throw Mistake(field.typeName.offset, "a field cannot be void");
        if (type.find(field.name.text) != nullptr)
            throw Mistake(field.name.offset, "{} already has a field '{}'", name.text, field.name.text);
        append(type, field.name.text, part, field.name.offset);
        if (type.size() + type.fields.size() > 2 * kLargestStruct)
            throw Mistake(field.name.offset, "this struct is too large; keep it under {} numbers",
                          kLargestStruct);
    }
    add(std::move(type));
}

const Type* Types::find(std::string_view name) const {
    if (name == "vec") return vec;
    const auto found = std::ranges::find(all_, name, &Type::name);
    return found == all_.end() || name == "world" ? nullptr : &*found;
}

const Type* Types::named(const Token& name) const {
    if (const Type* type = find(name.text)) return type;
    const auto isNamed = [&](const StructDefinition& definition) {
        return definition.name.text == name.text;
    };
    const bool needsMemory = name.text == "Boid" || name.text == "Neighbor";
    if (needsMemory || std::ranges::any_of(definitions_, isNamed))
        throw Mistake(name.offset, "struct {} must be defined above this",
                      needsMemory ? "Memory" : name.text);
    if (name.text == "Sums" || name.text == "Memory")
        throw Mistake(name.offset,
                      "the rule does not define {0}; add one such as: struct {0} {{ float x; }};", name.text);
    std::vector<std::string> known;
    for (const Type& type : all_) {
        if (&type != world) known.emplace_back(type.name);
    }
    throw Mistake(name.offset, "{}", unknownWord("type", name.text, known));
}

const Type* Types::realOfSize(std::size_t size) const {
    return size == 1 ? real : size == 2 ? find("vec2") : size == 3 ? find("vec3") : nullptr;
}

const Type* Types::of(Scalar scalar) const {
    return scalar == Scalar::Real ? real : scalar == Scalar::Int ? whole : flag;
}

}  // namespace murmur::rule
