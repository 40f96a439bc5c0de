#include "rule/types.h"

#include <algorithm>

#include "base/text.h"

namespace murmur::rule {
namespace {

constexpr std::size_t kMaxStructs = 100;
constexpr std::size_t kMaxArrayTypes = 1000;
constexpr std::int64_t kLargestValue = 1024;

void append(Type& type, std::string_view name, const Type* part, TextOffset offset) {
    type.fields.push_back({name, part, type.size(), offset});
    type.numbers.insert(type.numbers.end(), part->numbers.begin(), part->numbers.end());
}

Type repeated(Type::Kind kind, std::string name, const Type* element, std::size_t count) {
    Type type{kind, std::move(name), {}, element, count};
    for (; count > 0; --count)
        type.numbers.insert(type.numbers.end(), element->numbers.begin(), element->numbers.end());
    return type;
}

void visitParts(const Type& type, const Type* neighbor, const std::string& name, std::size_t first,
                const VisitPart& visit) {
    if (type.is(Type::Kind::Scalar) || &type == neighbor) return visit(name, type, first);
    if (type.size() == 0) return;
    const auto inner = [&](std::string_view part) { return name + (name.empty() ? "" : ".") += part; };
    for (const Type::Field& field : type.fields)
        visitParts(*field.type, neighbor, inner(field.name), first + field.first, visit);
    for (std::size_t i = 0; i < type.count; ++i) {
        const std::string part = type.is(Type::Kind::Vector) ? std::string(1, "xyzw"[i]) : std::to_string(i);
        visitParts(*type.element, neighbor, inner(part), first + i * type.element->size(), visit);
    }
}

/// Returns how many elements an initializer has, `depth` levels down.
std::optional<std::int64_t> lengthOfInitializer(const Expression* initial, std::size_t depth) {
    if (initial == nullptr) return std::nullopt;
    if (initial->type != nullptr) {
        const Type* type = initial->type;
        for (; depth > 0 && type->element != nullptr; --depth) type = type->element;
        return type->is(Type::Kind::Array) ? std::optional<std::int64_t>(type->count) : std::nullopt;
    }
    if (initial->parts.empty()) return std::nullopt;
    return depth == 0 ? std::ssize(initial->parts) : lengthOfInitializer(initial->parts.data(), depth - 1);
}

}  // namespace

void forEachPart(const Type& type, const Type* neighbor, const VisitPart& visit) {
    visitParts(type, neighbor, "", 0, visit);
}

bool Type::convertsTo(const Type* wanted) const {
    return this == wanted ||
           (isWhole() && kind == wanted->kind && size() == wanted->size() && base() < wanted->base());
}

const Type::Field* Type::find(std::string_view field) const {
    const auto found = std::ranges::find(fields, field, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

std::string Type::described() const {
    if (is(Kind::Nothing)) return "nothing";
    const bool takesAn = std::string_view("aeioAEIO").find(name[0]) != std::string_view::npos;
    return fmt::format("{} {}", takesAn ? "an" : "a", name);
}

Types::Types(const Syntax& syntax, int dimensions, Edition edition, Mistakes& mistakes)
    : syntax_(syntax), mistakes_(mistakes) {
    addVectorsAndMatrices();
    nothing = builtIn_["void"] = add({Type::Kind::Nothing, "void"});
    real = vector(Scalar::Real, 1);
    whole = vector(Scalar::Int, 1);
    flag = vector(Scalar::Mask, 1);
    vec = builtIn_["vec"] = vector(Scalar::Real, dimensions);
    sampler = builtIn_["sampler2D"] = add({Type::Kind::Sampler, "sampler2D", std::vector(4, Scalar::Int)});
    for (const Variable& global : syntax.globals) {
        if (global.storage != Storage::Constant || !isAmong(global.typeName.name.text, "int uint bool"))
            continue;
        const auto known = [&](std::string_view name) { return wholeConstant(name); };
        if (const auto value = wholeValueOf(global.initial.value(), known))
            constants_[global.name.text] = *value;
    }

    if (syntax.structs.size() > kMaxStructs)
        throw Mistake(syntax.structs[kMaxStructs].name.offset, "a rule has at most {} structs", kMaxStructs);
    for (const StructDefinition& definition : syntax.structs) {
        mistakes.attempt([&] {
            const Token& name = definition.name;
            if (isAmong(name.text, "Boid Neighbor world"))
                throw Mistake(name.offset,
                              "every rule is given '{}' already; delete this struct, or rename it",
                              name.text);
            const auto isNamed = [&](const StructDefinition& other) { return other.name.text == name.text; };
            if (&*std::ranges::find_if(syntax.structs, isNamed) != &definition)
                throw Mistake(name.offset, "there is already a struct {}", name.text);
            find(name.text);
        });
    }
    const auto ownStruct = [&](std::string_view name) { return own_.contains(name) ? own_[name] : nullptr; };
    // Nearly every function takes one of these, so each would only repeat the mistake.
    for (const char* name : {"Memory", "Sums"}) {
        if (ownStruct(name) == nullptr && (own_.contains(name) || mistakes.excused.contains(name)))
            mistakes.requireNone();
    }
    defineBoids();
    sums = ownStruct("Sums");
    const auto tallies = [](const Function& function) {
        return function.name.text == "tally" && function.parameters.size() == 2 &&
               function.parameters[0].typeName.name.text == "Totals" &&
               function.parameters[1].typeName.name.text == "Boid";
    };
    if (edition == Edition::Current && std::ranges::any_of(syntax.functions, tallies))
        totals = ownStruct("Totals");
    if (const Type* own = ownStruct("Cell");
        own != nullptr && own->size() > 0 && own->size() <= kMaxCellFields &&
        std::ranges::count(own->numbers, Scalar::Real) == std::ssize(own->numbers))
        cell = own;
    world = addStruct("world", {{"size", vec},
                                {"center", vec},
                                {"origin", vec},
                                {"food", vec},
                                {"pointer", vec},
                                {"step", whole},
                                {"count", whole},
                                {"totals", totals}});
    requireLimits();
}

const Type* Types::add(Type type) {
    return &all_.emplace_back(std::move(type));
}

void Types::addVectorsAndMatrices() {
    for (const auto& [base, name, prefix] :
         {std::tuple(Scalar::Mask, "bool", "b"), std::tuple(Scalar::Int, "int", "i"),
          std::tuple(Scalar::Word, "uint", "u"), std::tuple(Scalar::Real, "float", "")}) {
        const Type* scalar = builtIn_[name] = add({Type::Kind::Scalar, name, {base}});
        for (std::size_t size = 2; size <= 4; ++size) {
            const Type* type =
                add(repeated(Type::Kind::Vector, fmt::format("{}vec{}", prefix, size), scalar, size));
            builtIn_[type->name] = type;
        }
    }
    for (std::size_t columns = 2; columns <= 4; ++columns) {
        for (std::size_t rows = 2; rows <= 4; ++rows) {
            const std::string inFull = fmt::format("mat{}x{}", columns, rows);
            const std::string name = columns == rows ? inFull.substr(0, 4) : inFull;
            builtIn_[name] = builtIn_[inFull] =
                add(repeated(Type::Kind::Matrix, name, vector(Scalar::Real, rows), columns));
        }
    }
}

const Type* Types::vector(Scalar base, std::size_t size) const {
    // addVectorsAndMatrices() puts them first, in this order.
    if (size < 1 || size > 4 || base == Scalar::None) return nullptr;
    return &all_[4 * (static_cast<std::size_t>(base) - 1) + size - 1];
}

const Type* Types::matrix(std::size_t columns, std::size_t rows) const {
    const auto found = builtIn_.find(fmt::format("mat{}x{}", columns, rows));
    return found == builtIn_.end() ? nullptr : found->second;
}

std::optional<std::int64_t> Types::wholeConstant(std::string_view name) const {
    const auto found = constants_.find(name);
    return found == constants_.end() ? std::nullopt : std::optional(found->second);
}

const Type* Types::addStruct(std::string_view name, const Fields& fields) {
    Type type{Type::Kind::Struct, std::string(name)};
    for (const auto& [field, part] : fields) {
        if (part != nullptr) append(type, field, part, 0);
    }
    return add(std::move(type));
}

void Types::defineBoids() {
    if (boid != nullptr) return;
    memory = find("Memory");
    boid = builtIn_["Boid"] = addStruct(
        "Boid",
        {{"position", vec}, {"velocity", vec}, {"id", whole}, {"species", whole}, {"memory", memory}});
    neighbor = builtIn_["Neighbor"] = addStruct("Neighbor", {{"offset", vec},
                                                             {"distance", real},
                                                             {"velocity", vec},
                                                             {"id", whole},
                                                             {"species", whole},
                                                             {"memory", memory},
                                                             {"position", vec},
                                                             {"found", flag},
                                                             {"", whole},
                                                             {"", real}});
}

const Type* Types::arrayOf(const Type* element, std::int64_t count, TextOffset offset) {
    if (element == sampler) throw Mistake(offset, "an array cannot hold pictures; give each its own uniform");
    if (count < 1) throw Mistake(offset, "an array's size must be at least 1, and this is {}", count);
    if (count * std::max<std::int64_t>(std::ssize(element->numbers), 1) > kLargestValue)
        throw Mistake(offset, "this array is too large; it can hold up to {} numbers",
                      withCommas(kLargestValue));
    if (arrays_.size() > kMaxArrayTypes) throw Mistake(offset, "there are too many sizes of array").final();
    const Type*& type = arrays_[{element, count}];
    if (type == nullptr) {
        std::string name = element->name;
        name.insert(std::min(name.find('['), name.size()), fmt::format("[{}]", count));
        type = add(repeated(Type::Kind::Array, name, element, count));
    }
    return type;
}

const Type* Types::define(const StructDefinition& definition) {
    const Token& name = definition.name;
    own_[name.text] = nullptr;
    Type type{Type::Kind::Struct, std::string(name.text)};
    for (const Variable& field : definition.fields) {
        const Token& typeName = field.typeName.name;
        const bool holdsMemory = name.text == "Memory" && isAmong(typeName.text, "Boid Neighbor");
        if (holdsMemory || typeName.text == name.text)
            throw Mistake(typeName.offset, "this would put {} inside itself; keep a boid's id instead",
                          name.text);
        const Type* part = named(field.typeName, [&](std::string_view size) { return wholeConstant(size); });
        if (part == nothing) throw Mistake(typeName.offset, "a field cannot be void");
        if (part == sampler)
            throw Mistake(typeName.offset, "a struct cannot hold a picture; make it a uniform of its own");
        if (type.find(field.name.text) != nullptr)
            throw Mistake(field.name.offset, "{} already has a field '{}'", name.text, field.name.text);
        append(type, field.name.text, part, field.name.offset);
        if (std::max(std::ssize(type.numbers), std::ssize(type.fields)) > kLargestValue)
            throw Mistake(field.name.offset, "this struct is too large; it can hold up to {} numbers",
                          withCommas(kLargestValue));
    }
    return own_[name.text] = add(std::move(type));
}

void Types::requireLimits() {
    const auto require = [&](const Type* type, std::size_t mostNumbers) {
        std::size_t numbers = 0;
        std::size_t picks = 0;
        for (const Type::Field& field : type->fields) {
            forEachPart(*field.type, type == sums ? neighbor : nullptr, [&](auto&, const Type& part, auto) {
                if (&part == flag && type != memory)
                    throw Mistake(field.offset,
                                  "struct {} cannot add up a bool; make '{}' an int, and count with += 1",
                                  type->name, field.name);
                ++(&part == neighbor ? picks : numbers);
            });
            if (picks > kMaxPicks)
                throw Mistake(field.offset, "struct Sums holds up to {} of type Neighbor", kMaxPicks);
            if (numbers > mostNumbers)
                throw Mistake(field.offset,
                              "struct {} holds up to {} numbers, and this makes {}; a vec2 counts as 2",
                              type->name, mostNumbers, numbers);
        }
    };
    if (sums != nullptr) mistakes_.attempt([&] { require(sums, kMaxSums); });
    if (memory != nullptr) mistakes_.attempt([&] { require(memory, kMaxMemory); });
    if (totals != nullptr) mistakes_.attempt([&] { require(totals, kMaxTotals); });
}

void Types::refuseCells(const Token& use) const {
    const auto own = own_.find("Cell");
    if (own == own_.end())
        throw Mistake(use.offset, "{} needs cells; add a struct such as: struct Cell {{ float trail; }};",
                      use.text)
            .final();
    if (own->second == nullptr) throw Mistake::followingFromAnother();
    for (const Type::Field& field : own->second->fields) {
        if (std::ranges::count(field.type->numbers, Scalar::Real) < std::ssize(field.type->numbers))
            throw Mistake(field.offset, "struct Cell holds only floats; make '{}' one", field.name).final();
        if (const std::size_t numbers = field.first + field.type->size(); numbers > kMaxCellFields)
            throw Mistake(field.offset,
                          "struct Cell holds up to {} floats, and this makes {}; a vec2 counts as 2",
                          kMaxCellFields, numbers)
                .final();
    }
    throw Mistake(use.offset, "struct Cell is empty; give it a field, such as: float trail;").final();
}

/// A struct is defined when it is first named, so that the rule may have them in any order.
const Type* Types::find(std::string_view name) {
    if (name == "Boid" || name == "Neighbor") {
        defineBoids();
        return builtIn_.find(name)->second;
    }
    if (const auto found = own_.find(name); found != own_.end()) return found->second;
    for (const StructDefinition& definition : syntax_.structs) {
        if (definition.name.text == name) return define(definition);
    }
    const auto found = builtIn_.find(name);
    return found == builtIn_.end() ? nullptr : found->second;
}

void Types::refuseName(const Token& name) const {
    const bool isOwn = own_.contains(name.text);
    if (isOwn && mistakes_.found.empty())
        throw Mistake(name.offset, "this would put {} inside itself", name.text);
    if (isOwn || mistakes_.excused.contains(name.text)) throw Mistake::followingFromAnother();
    if (isAmong(name.text, "Sums Memory Totals Cell"))
        throw Mistake(name.offset,
                      "the rule does not define {0}; add one such as: struct {0} {{ float x; }};", name.text)
            .final();
    std::vector<std::string> known;
    for (const auto& [word, type] : own_) known.emplace_back(word);
    for (const auto& [word, type] : builtIn_) known.push_back(word);
    throw Mistake(name.offset, "{}", unknownWord("type", name.text, known));
}

const Type* Types::named(const TypeName& name, const WholeNames& names, const Expression* initial) {
    const Type* type = find(name.name.text);
    if (type == nullptr) refuseName(name.name);
    if (type == nothing && !name.sizes.empty()) throw Mistake(name.name.offset, "an array cannot be void");
    for (std::size_t depth = name.sizes.size(); depth > 0; --depth) {
        const Expression& size = name.sizes[depth - 1];
        const bool isLeftOut = size.kind == Expression::Kind::Unsized;
        const auto count = isLeftOut ? lengthOfInitializer(initial, depth - 1) : wholeValueOf(size, names);
        if (!count)
            throw Mistake(size.start(),
                          "an array needs a size made of whole numbers and const ints, such as [8]");
        type = arrayOf(type, *count, size.start());
    }
    return type;
}

}  // namespace murmur::rule
