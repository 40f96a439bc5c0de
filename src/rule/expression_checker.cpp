#include "rule/expression_checker.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "rule/mistake.h"

namespace murmur::rule {

void ExpressionChecker::check(Expression& expression) {
    using Kind = Expression::Kind;
    for (Expression& part : expression.parts) check(part);
    switch (expression.kind) {
        case Kind::Literal:
            expression.type = types_.of(expression.token.type);
            return;
        case Kind::Name:
            return checkName(expression);
        case Kind::Member:
            return expression.parts[0].type->isStruct ? checkField(expression) : checkSwizzle(expression);
        case Kind::Index:
            return checkIndex(expression);
        case Kind::Unary:
        case Kind::Increment:
        case Kind::IncrementAfter:
            return checkUnary(expression);
        case Kind::Binary:
            return checkBinary(expression);
        case Kind::Choice:
            return checkChoice(expression);
        case Kind::Assign:
            return checkAssignment(expression);
        case Kind::Sequence:
            expression.type = expression.parts[1].type;
            return;
        default:
            return checkCall(expression);
    }
}

void ExpressionChecker::require(Expression& expression, const Type* wanted, std::string_view what) const {
    if (wanted == types_.real) widen(expression);
    const Type* found = expression.type;
    if (found == wanted) return;
    std::string advice;
    if (!wanted->isStruct && !found->isStruct && found != types_.nothing)
        advice = fmt::format("; write {}(...)", wanted->name);
    if (wanted == types_.real && found->isVector())
        advice = "; take its length(), or one component such as .x";
    if (wanted->isVector() && found->isVector()) advice = "; 'vec' is whichever the world's vectors are";
    if (wanted == types_.flag) advice = "; write a comparison, such as x > 0.0";
    if (wanted == types_.flag && expression.token.text == "=") advice = "; write == to compare";
    throw Mistake(expression.start(), "{} must be {}, and this is {}{}", what, wanted->described(),
                  found->described(), advice);
}

void ExpressionChecker::widen(Expression& expression) const {
    if (expression.type != types_.whole) return;
    Expression widened;
    widened.kind = Expression::Kind::Construct;
    widened.token = expression.token;
    widened.type = types_.real;
    widened.parts.push_back(std::move(expression));
    expression = std::move(widened);
}

void ExpressionChecker::widenToMatch(Expression& a, Expression& b) const {
    if (b.type->isReal()) widen(a);
    if (a.type->isReal()) widen(b);
}

void ExpressionChecker::checkName(Expression& name) const {
    const std::string_view word = name.token.text;
    if (const Scopes::Meaning* meaning = scopes_.find(word)) {
        name.type = meaning->type;
        name.target = meaning->cell;
        name.isGlobal = meaning->isGlobal;
        return;
    }
    const std::vector<std::string> known = scopes_.names();
    for (const std::string& owner : known) {
        if (scopes_.find(owner)->type->find(word) != nullptr)
            throw Mistake(name.token.offset, "unknown name '{0}'; did you mean '{1}.{0}'?", word, owner);
    }
    if (word == "self" || word == "other" || word == "sums")
        throw Mistake(
            name.token.offset,
            "this function is not given '{}'; it can use only its parameters, uniforms and constants", word);
    if (std::ranges::any_of(functions_, [&](const Function& function) { return function.name.text == word; }))
        throw Mistake(name.token.offset, "'{0}' is a function; call it, as in {0}()", word);
    throw Mistake(name.token.offset, "{}", unknownWord("name", word, known));
}

void ExpressionChecker::checkField(Expression& member) const {
    const Type* owner = member.parts[0].type;
    const std::string_view word = member.token.text;
    if (const Type::Field* field = owner->find(word)) {
        member.type = field->type;
        for (std::size_t number = 0; number < field->type->size(); ++number)
            member.picks.push_back(field->first + number);
        return;
    }
    std::vector<std::string> known;
    for (const Type::Field& field : owner->fields) known.emplace_back(field.name);
    std::string advice = fmt::format("it has {}", known.empty() ? "none" : joined(known));
    if (owner == types_.neighbor && word == "position") advice = "its offset is the way from this boid to it";
    if ((owner == types_.neighbor || owner == types_.boid) && word == "memory")
        advice = "first define one, as in: struct Memory { float phase; };";
    throw Mistake(member.token.offset, "{} has no field '{}'; {}", owner->name, word, advice);
}

void ExpressionChecker::checkSwizzle(Expression& member) const {
    const Type* owner = member.parts[0].type;
    const std::string_view word = member.token.text;
    for (const std::string_view all : {"xyz", "rgb", "stp"}) {
        const std::string_view letters = all.substr(0, owner->size());
        if (word.find_first_not_of(letters) != std::string_view::npos) continue;
        for (const char letter : word) member.picks.push_back(letters.find(letter));
        member.type = word.size() == 1 ? types_.of(owner->numbers[0]) : types_.realOfSize(word.size());
        if (member.type != nullptr && (owner->isReal() || word.size() == 1)) return;
    }
    throw Mistake(member.token.offset, "{} has no '.{}'{}", owner->described(), word,
                  owner->size() == 2   ? "; pick up to three of x and y"
                  : owner->size() == 3 ? "; pick up to three of x, y and z"
                                       : "");
}

void ExpressionChecker::checkIndex(Expression& index) const {
    if (!index.parts[0].type->isVector())
        throw Mistake(index.token.offset, "only a vector takes [], and this is {}",
                      index.parts[0].type->described());
    require(index.parts[1], types_.whole, "an index");
    index.type = types_.real;
}

void ExpressionChecker::checkUnary(Expression& unary) const {
    Expression& operand = unary.parts[0];
    unary.type = operand.type;
    if (unary.token.text == "!") return require(operand, types_.flag, "what follows !");
    if (!operand.type->isReal() && operand.type != types_.whole)
        throw Mistake(unary.token.offset, "{} needs a number or a vector, not {}", unary.token.text,
                      operand.type->described());
    if (unary.kind != Expression::Kind::Unary) requireWritable(operand);
}

const Type* ExpressionChecker::typeOfArithmetic(std::string_view symbol, Expression& whole) const {
    const Type* a = whole.parts[0].type;
    const Type* b = whole.parts[1].type;
    if (a == types_.whole && b == types_.whole) return a;
    const auto isNumber = [&](const Type* type) { return type->isReal() || type == types_.whole; };
    const bool fits = isNumber(a) && isNumber(b) && (a == b || !a->isVector() || !b->isVector());
    if (fits && symbol == "%")
        throw Mistake(whole.token.offset, "% is for ints; for floats, write mod(x, y)");
    if (!fits) {
        const char* advice = a == types_.flag || b == types_.flag ? "; float(condition) is 1 or 0"
                             : a->isVector() && b->isVector() ? "; 'vec' is whichever the world's vectors are"
                                                              : "";
        throw Mistake(whole.token.offset, "{} cannot join {} and {}{}", whole.token.text, a->described(),
                      b->described(), advice);
    }
    return types_.realOfSize(std::max(a->size(), b->size()));
}

void ExpressionChecker::checkBinary(Expression& binary) const {
    const std::string_view symbol = binary.token.text;
    Expression& a = binary.parts[0];
    Expression& b = binary.parts[1];
    binary.type = types_.flag;
    if (symbol == "&&" || symbol == "||" || symbol == "^^") {
        for (Expression& side : binary.parts)
            require(side, types_.flag, fmt::format("each side of {}", symbol));
        return;
    }
    const bool isEquality = symbol == "==" || symbol == "!=";
    if (!isEquality && symbol[0] != '<' && symbol[0] != '>') {
        binary.type = typeOfArithmetic(symbol, binary);
        widenToMatch(a, b);
        return;
    }
    widenToMatch(a, b);
    const bool isOrdered = a.type == types_.real || a.type == types_.whole;
    if (a.type == b.type && (isEquality ? a.type != types_.nothing : isOrdered)) return;
    const char* advice = a.type->isVector() || b.type->isVector()
                             ? "; compare a vector's length(), or one component"
                         : a.type == types_.flag ? "; for a range, write a < x && x < b"
                                                 : "";
    throw Mistake(binary.token.offset, "{} cannot compare {} with {}{}", symbol, a.type->described(),
                  b.type->described(), advice);
}

void ExpressionChecker::checkChoice(Expression& choice) const {
    require(choice.parts[0], types_.flag, "the condition");
    widenToMatch(choice.parts[1], choice.parts[2]);
    choice.type = choice.parts[1].type;
    require(choice.parts[2], choice.type, "to match the other side of the colon, it");
}

void ExpressionChecker::checkAssignment(Expression& assignment) const {
    const Type* target = assignment.parts[0].type;
    Expression& value = assignment.parts[1];
    requireWritable(assignment.parts[0]);
    assignment.type = target;
    const std::string_view symbol = assignment.token.text.substr(0, 1);
    if (symbol != "=" && typeOfArithmetic(symbol, assignment) == target) {
        if (target->isReal()) widen(value);
        return;
    }
    require(value, target, fmt::format("what follows {}", assignment.token.text));
}

void ExpressionChecker::requireWritable(const Expression& target) const {
    using Kind = Expression::Kind;
    if (target.kind == Kind::Member &&
        std::set(target.picks.begin(), target.picks.end()).size() < target.picks.size())
        throw Mistake(target.token.offset, "'.{}' names a component twice, so it cannot be changed",
                      target.token.text);
    if (target.kind == Kind::Member || target.kind == Kind::Index) return requireWritable(target.parts[0]);
    if (target.kind != Kind::Name)
        throw Mistake(target.start(), "this is not a variable, so it cannot be changed");
    if (!target.isGlobal && !scopes_.find(target.token.text)->isConstant) return;
    throw Mistake(target.token.offset,
                  "'{}' cannot be changed by the rule; copy it to a variable, and change that",
                  target.token.text);
}

}  // namespace murmur::rule
