// This part of ExpressionChecker resolves calls to constructors, the rule's functions and built-ins.
#include <algorithm>

#include "base/text.h"
#include "rule/builtins.h"
#include "rule/expression_checker.h"
#include "rule/mistake.h"

namespace murmur::rule {
namespace {

template <class Items>
std::string typesOf(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.type->name);
    return "(" + joined(names) + ")";
}

}  // namespace

void ExpressionChecker::checkCall(Expression& call) const {
    if (const Type* type = types_.find(call.token.text)) return checkConstruction(call, type);
    if (matchFunction(call)) return;
    for (const Builtin& builtin : builtins()) {
        if (builtin.name == call.token.text && matchBuiltin(call, builtin)) return;
    }
    refuseCall(call);
}

void ExpressionChecker::checkConstruction(Expression& call, const Type* type) const {
    call.kind = Expression::Kind::Construct;
    call.type = type;
    if (type->isStruct) {
        if (call.parts.size() != type->fields.size())
            throw Mistake(call.token.offset, "{}() takes one value for each field: {}", type->name,
                          typesOf(type->fields));
        for (std::size_t i = 0; i < call.parts.size(); ++i)
            require(call.parts[i], type->fields[i].type, fmt::format("the field '{}'", type->fields[i].name));
        return;
    }
    std::size_t given = 0;
    bool hasSpare = false;
    for (const Expression& part : call.parts) {
        if (part.type->isStruct || part.type == types_.nothing)
            throw Mistake(part.start(), "{} cannot be made from {}", type->described(),
                          part.type->described());
        hasSpare = given >= type->size();
        given += part.type->size();
    }
    if (type == types_.nothing) throw Mistake(call.token.offset, "void has no values");
    if (!hasSpare && (given >= type->size() || given == 1)) return;
    throw Mistake(call.token.offset, "{}() takes {}{}, and here it has {}", call.token.text,
                  counted(type->size(), "number"), type->isVector() ? ", or one for all" : "", given);
}

bool ExpressionChecker::matchFunction(Expression& call) const {
    const auto fits = [&](const Function& function, bool mayWiden) {
        const auto accepts = [&](const Variable& parameter, const Expression& argument) {
            const bool widens = parameter.type == types_.real && argument.type == types_.whole &&
                                parameter.passing == Passing::In;
            return parameter.type == argument.type || (mayWiden && widens);
        };
        return function.name.text == call.token.text &&
               std::ranges::equal(function.parameters, call.parts, accepts);
    };
    const auto fitsExactly = [&](const Function& function) { return fits(function, false); };
    const auto fitsWidened = [&](const Function& function) { return fits(function, true); };
    auto found = std::ranges::find_if(functions_, fitsExactly);
    if (found == functions_.end()) {
        if (std::ranges::count_if(functions_, fitsWidened) > 1)
            throw Mistake(call.token.offset,
                          "several functions '{}' could be meant; write 1.0 for a float, and 1 for an int",
                          call.token.text);
        found = std::ranges::find_if(functions_, fitsWidened);
    }
    if (found == functions_.end()) return false;
    for (std::size_t i = 0; i < call.parts.size(); ++i) {
        if (found->parameters[i].type == types_.real) widen(call.parts[i]);
        if (found->parameters[i].passing != Passing::In) requireWritable(call.parts[i]);
    }
    call.target = found - functions_.begin();
    call.type = found->result;
    return true;
}

bool ExpressionChecker::matchBuiltin(Expression& call, const Builtin& builtin) const {
    const std::string_view letters = builtin.signature.substr(1);
    if (letters.size() != call.parts.size()) return false;
    const auto isWhole = [&](const Expression& argument) { return argument.type == types_.whole; };
    const bool staysWhole = letters == "n" || (builtin.takesInts && std::ranges::all_of(call.parts, isWhole));
    const auto typeOf = [&](std::size_t i) {
        return isWhole(call.parts[i]) ? types_.real : call.parts[i].type;
    };
    const Type* generic = typeOf(letters.find('g') == std::string_view::npos ? 0 : letters.find('g'));
    const auto typeFor = [&](char letter) {
        switch (letter) {
            case 'g':
            case 's':
                return generic;
            case 'b':
                return types_.flag;
            case '3':
                return types_.realOfSize(3);
            case 'w':
                return types_.vec;
            default:
                return types_.real;
        }
    };
    if (!generic->isReal()) return false;
    for (std::size_t i = 0; i < letters.size(); ++i) {
        if (typeOf(i) != typeFor(letters[i]) && !(letters[i] == 's' && typeOf(i) == types_.real))
            return false;
    }
    for (Expression& argument : call.parts) {
        if (!staysWhole) widen(argument);
    }
    call.kind = Expression::Kind::CallBuiltin;
    call.builtin = &builtin;
    call.type = staysWhole && builtin.takesInts ? types_.whole : typeFor(builtin.signature[0]);
    return true;
}

void ExpressionChecker::refuseCall(const Expression& call) const {
    const std::string_view name = call.token.text;
    std::vector<std::string> known = {"vec2", "vec3", "float", "int"};
    for (const Function& function : functions_) {
        if (function.name.text == name)
            throw Mistake(call.token.offset, "{} takes {}, not {}", name, typesOf(function.parameters),
                          typesOf(call.parts));
        known.emplace_back(function.name.text);
    }
    for (const Builtin& builtin : builtins()) {
        if (builtin.name == name)
            throw Mistake(call.token.offset, "{} cannot take {}; write it as in {}", name,
                          typesOf(call.parts), builtin.example);
        known.emplace_back(builtin.name);
    }
    throw Mistake(call.token.offset, "{}", unknownWord("function", name, known));
}

}  // namespace murmur::rule
