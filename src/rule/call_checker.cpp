// This part of ExpressionChecker resolves calls to constructors, the rule's functions and built-ins.
#include <algorithm>

#include "base/text.h"
#include "rule/builtins/builtins.h"
#include "rule/expression_checker.h"

namespace murmur::rule {
namespace {

template <class Items>
std::string typesOf(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.type->name);
    return "(" + joined(names) + ")";
}

/// Returns how many arguments must be converted, or nothing if they do not fit.
std::optional<int> conversionsFor(const Function& function, const Expression& call) {
    if (function.name.text != call.token.text || function.parameters.size() != call.parts.size())
        return std::nullopt;
    int conversions = 0;
    for (std::size_t i = 0; i < call.parts.size(); ++i) {
        const Variable& parameter = function.parameters[i];
        if (parameter.type == call.parts[i].type) continue;
        if (parameter.passing != Passing::In || !call.parts[i].type->convertsTo(parameter.type))
            return std::nullopt;
        ++conversions;
    }
    return conversions;
}

}  // namespace

void ExpressionChecker::checkCall(Expression& call) {
    const std::string_view name = call.token.text;
    const auto isNamed = [&](const Function& function) { return function.name.text == name; };
    const auto isUntyped = [&](const Function& function) {
        return isNamed(function) && function.result == nullptr;
    };
    if (std::ranges::any_of(functions_, isUntyped)) throw Mistake::followingFromAnother();
    if (std::ranges::count(call.parts, types_.neighbor, &Expression::type) > 0) unreadChanges.clear();
    if (!call.sizes.empty()) {
        TypeName array{call.token, std::move(call.sizes)};
        return checkElements(call, typeOf(array, &call));
    }
    const Type* type = std::ranges::any_of(functions_, isNamed) ? nullptr : types_.find(name);
    if (type != nullptr)
        return type->is(Type::Kind::Struct) ? checkElements(call, type) : checkConstruction(call, type);
    // As in GLSL, an exact match wins. Among equals, the rule's own function hides a built-in.
    for (const bool mayConvert : {false, true}) {
        if (matchFunction(call, mayConvert || edition_ == Edition::Rules2)) return;
        for (const Builtin& builtin : builtins()) {
            if (builtin.name == name && matchBuiltin(call, builtin, mayConvert)) return;
        }
    }
    refuseCall(call);
}

/// Checks a constructor or a list in braces that has one value for each field or element.
void ExpressionChecker::checkElements(Expression& call, const Type* type) const {
    const bool isStruct = type->is(Type::Kind::Struct);
    const bool isNeighbor = type == types_.neighbor;
    const std::size_t wanted =
        isStruct ? type->fields.size() - (isNeighbor ? kHiddenNeighborFields : 0) : type->count;
    const std::size_t given = call.parts.size();
    const std::size_t fewest = wanted - (isNeighbor ? kOptionalNeighborFields : 0);
    if (given < fewest || given > wanted) {
        if (isStruct)
            throw Mistake(call.token.offset, "{}() takes one value for each field: {}", type->name,
                          typesOf(std::span(type->fields).first(fewest)));
        if (wanted == 0)
            throw Mistake(call.token.offset, "{} takes a value without braces", type->described());
        throw Mistake(call.token.offset, "{} takes {}, and here it has {}", type->described(),
                      counted(wanted, "value"), given);
    }
    for (std::size_t i = 0; i < given; ++i) {
        require(call.parts[i], isStruct ? type->fields[i].type : type->element,
                isStruct ? fmt::format("the field '{}'", type->fields[i].name) : "each element");
    }
    call.kind = Expression::Kind::Construct;
    call.type = type;
}

void ExpressionChecker::checkConstruction(Expression& call, const Type* type) const {
    call.kind = Expression::Kind::Construct;
    call.type = type;
    std::size_t given = 0;
    bool hasSpare = false;
    for (const Expression& part : call.parts) {
        if (part.type->base() == Scalar::None)
            throw Mistake(part.start(), "{} cannot be made from {}", type->described(),
                          part.type->described());
        hasSpare = given >= type->size();
        given += part.type->size();
    }
    if (type == types_.nothing) throw Mistake(call.token.offset, "void has no values");
    if (type == types_.sampler)
        throw Mistake(call.token.offset,
                      "a picture cannot be made; declare one as: uniform sampler2D photo;");
    const bool resizes =
        type->is(Type::Kind::Matrix) && call.parts.size() == 1 && call.parts[0].type->is(Type::Kind::Matrix);
    if (!hasSpare && (given >= type->size() || given == 1 || resizes)) return;
    throw Mistake(call.token.offset, "{}() takes {}{}, and here it has {}", call.token.text,
                  counted(type->size(), "number"), type->is(Type::Kind::Vector) ? ", or one for all" : "",
                  given);
}

bool ExpressionChecker::matchFunction(Expression& call, bool mayConvert) {
    std::multimap<int, const Function*> fitting;
    for (const Function& function : functions_) {
        if (const std::optional<int> conversions = conversionsFor(function, call))
            fitting.emplace(*conversions, &function);
    }
    if (fitting.empty() || (!mayConvert && fitting.begin()->first > 0)) return false;
    const auto [conversions, found] = *fitting.begin();
    if (conversions > 0 && fitting.count(conversions) > 1)
        throw Mistake(call.token.offset,
                      "several functions '{}' could be meant; write 1.0 for a float, and 1 for an int",
                      call.token.text);
    for (std::size_t i = 0; i < call.parts.size(); ++i) {
        convert(call.parts[i], found->parameters[i].type->base());
        if (found->parameters[i].passing != Passing::In) requireWritable(call.parts[i]);
    }
    call.target = found - functions_.data();
    call.type = found->result;
    return true;
}

/// Returns null if the letter has no type for these arguments. builtins.h explains the letters.
const Type* ExpressionChecker::typeForLetter(char letter, const Expression& call, const Type* generic) const {
    const Type* first = call.parts.empty() ? types_.nothing : call.parts[0].type;
    const bool isMatrix = first->is(Type::Kind::Matrix);
    if (const std::size_t base = std::string_view("BIUFbiuf").find(letter); base != std::string_view::npos)
        return types_.vector(static_cast<Scalar>(base % 4 + 1), base < 4 ? generic->size() : 1);
    if (letter >= '2' && letter <= '4') return types_.vector(Scalar::Real, letter - '0');
    switch (letter) {
        case 'w':
            return types_.vec;
        case 'N':
            return types_.neighbor;
        case 'S':
            return types_.boid;
        case 'C':
            return types_.cell;
        case 'P':
            return types_.sampler;
        case 'v':
            return types_.nothing;
        case 'm':
            return isMatrix ? first : nullptr;
        case 'q':
            return isMatrix && first->count == first->element->size() ? first : nullptr;
        case 't':
            return isMatrix ? types_.matrix(first->element->size(), first->count) : nullptr;
        case 'h':
            return types_.vector(Scalar::Real, call.parts.back().type->size());
        case 'o':
            return types_.matrix(call.parts.back().type->size(), first->size());
        case 'n':
            return first == types_.whole ? first : types_.real;
        default:
            return generic;
    }
}

bool ExpressionChecker::matchBuiltin(Expression& call, const Builtin& builtin, bool mayConvert) {
    std::string letters(builtin.signature.substr(1));
    std::erase(letters, '&');
    if (letters.size() != call.parts.size()) return false;
    const std::size_t sized = letters.find('g');
    const std::size_t size = sized == std::string::npos ? 1 : call.parts[sized].type->size();
    for (const char baseLetter : builtin.bases) {
        const Type* generic = types_.vector(typeForLetter(baseLetter, call, nullptr)->base(), size);
        if (generic == nullptr) return false;
        std::vector<const Type*> wanted;
        for (std::size_t i = 0; i < letters.size(); ++i) {
            const Type* given = call.parts[i].type;
            const bool isScalar = letters[i] == 's' && given->is(Type::Kind::Scalar);
            const Type* type =
                isScalar ? types_.vector(generic->base(), 1) : typeForLetter(letters[i], call, generic);
            const bool converts =
                mayConvert && type != nullptr && !builtin.changes(i) && given->convertsTo(type);
            if (given == type || converts) wanted.push_back(type);
        }
        // A float is not the exact type for the number of a draw.
        if (wanted.size() < letters.size() || (letters == "n" && !mayConvert && wanted[0] != types_.whole))
            continue;
        call.type = typeForLetter(builtin.signature[0], call, generic);
        if (call.type == nullptr) return false;
        for (std::size_t i = 0; i < letters.size(); ++i) {
            convert(call.parts[i], wanted[i]->base());
            if (builtin.changes(i)) requireWritable(call.parts[i]);
        }
        call.kind = Expression::Kind::CallBuiltin;
        call.builtin = &builtin;
        types_.callsCellBuiltins = types_.callsCellBuiltins || builtin.needsCells();
        return true;
    }
    return false;
}

void ExpressionChecker::refuseCall(const Expression& call) const {
    const std::string_view name = call.token.text;
    if (mistakes_.excused.contains(name)) throw Mistake::followingFromAnother();
    std::vector<std::string> known = {"vec2", "vec3", "vec4", "float", "int"};
    for (const Function& function : functions_) {
        if (function.name.text == name)
            throw Mistake(call.token.offset, "{} takes {}, not {}", name, typesOf(function.parameters),
                          typesOf(call.parts));
        known.emplace_back(function.name.text);
    }
    for (const Builtin& builtin : builtins()) {
        if (builtin.name == name && builtin.needsCells() && types_.cell == nullptr)
            types_.refuseCells(call.token);
        if (builtin.name == name)
            throw Mistake(call.token.offset, "{} cannot take {}; write it as in {}{}", name,
                          typesOf(call.parts), name, builtin.example);
        known.emplace_back(builtin.name);
    }
    throw Mistake(call.token.offset, "{}", unknownWord("function", name, known));
}

}  // namespace murmur::rule
