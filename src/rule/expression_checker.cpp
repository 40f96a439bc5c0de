#include "rule/expression_checker.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace murmur::rule {
namespace {

constexpr const char* kVecIsTheWorlds = "; 'vec' is whichever the world's vectors are";

bool areRealVectors(const Type* a, const Type* b) {
    const auto isOne = [](const Type* type) { return type->is(Type::Kind::Vector) && !type->isWhole(); };
    return isOne(a) && isOne(b);
}

const char* adviceOnArithmetic(std::string_view symbol, const Type* a, const Type* b) {
    const bool hasFlag = a->base() == Scalar::Mask || b->base() == Scalar::Mask;
    if (symbol == "&" && hasFlag) return "; write && for 'and'";
    if (symbol == "|" && hasFlag) return "; write || for 'or'";
    if (hasFlag) return "; float(condition) is 1 or 0";
    const bool hasReal = a->base() == Scalar::Real || b->base() == Scalar::Real;
    if (symbol == "%" && hasReal) return "; for floats, write mod(x, y)";
    if (symbol == "^" && hasReal) return "; write pow(x, y) for a power";
    if (!isAmong(symbol, "+ - * /") && hasReal) return "; it is for the bits of an int or a uint";
    return areRealVectors(a, b) ? kVecIsTheWorlds : "";
}

}  // namespace

Mistake changeOfNeighbor(const Expression& member) {
    return {
        member.token.offset,
        "a boid can change only itself, and a Neighbor is a copy, so this would do nothing to the other; let "
        "the other notice this boid in its own gather, and change itself in respond"};
}

void ExpressionChecker::check(Expression& expression) {
    using Kind = Expression::Kind;
    for (Expression& part : expression.parts) check(part);
    switch (expression.kind) {
        case Kind::Literal:
            expression.type = types_.vector(expression.token.type, 1);
            return;
        case Kind::Name:
            return checkName(expression);
        case Kind::Member:
            return expression.parts[0].type->is(Type::Kind::Struct) ? checkField(expression)
                                                                    : checkSwizzle(expression);
        case Kind::Length:
            return checkLength(expression);
        case Kind::Index:
            return checkIndex(expression);
        case Kind::List:
        case Kind::Unsized:
            return;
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

const Type* ExpressionChecker::typeOf(TypeName& name, const Expression* initial) {
    for (Expression& size : name.sizes) check(size);
    return types_.named(name, scopes_.wholeNames(), initial);
}

void ExpressionChecker::require(Expression& expression, const Type* wanted, std::string_view what) const {
    if (expression.kind == Expression::Kind::List) return checkElements(expression, wanted);
    const Type* found = expression.type;
    if (found->convertsTo(wanted)) return convert(expression, wanted->base());
    std::string advice;
    if (wanted->base() != Scalar::None && found->base() != Scalar::None)
        advice = fmt::format("; write {}(...)", wanted->name);
    if (wanted == types_.real && found->is(Type::Kind::Vector))
        advice = "; take its length(), or one component such as .x";
    if (areRealVectors(wanted, found)) advice = kVecIsTheWorlds;
    if (wanted == types_.flag) advice = "; write a comparison, such as x > 0.0";
    if (wanted == types_.flag && found->base() == Scalar::Mask) advice = "; write any(...) or all(...)";
    if (wanted == types_.flag && expression.token.text == "=") advice = "; write == to compare";
    throw Mistake(expression.start(), "{} must be {}, and this is {}{}", what, wanted->described(),
                  found->described(), advice);
}

void ExpressionChecker::convert(Expression& expression, Scalar base) const {
    if (!expression.type->isWhole() || expression.type->base() >= base) return;
    const Token& token = expression.token;
    if (base == Scalar::Real && token.type == Scalar::Int && token.bits > 1U << 31 && token.text[0] != '0')
        throw Mistake(token.offset, "as an int, this would wrap round to a negative number; add .0 to it");
    Expression converted;
    converted.kind = Expression::Kind::Construct;
    converted.token = token;
    converted.token.text = "int";
    converted.token.type = Scalar::None;
    converted.type = types_.vector(base, expression.type->size());
    converted.parts.push_back(std::move(expression));
    expression = std::move(converted);
}

void ExpressionChecker::convertToMatch(Expression& a, Expression& b) const {
    convert(a, b.type->base());
    convert(b, a.type->base());
}

void ExpressionChecker::checkName(Expression& name) const {
    const std::string_view word = name.token.text;
    const Scopes::Meaning* meaning = scopes_.find(word);
    if (meaning != nullptr && meaning->type != nullptr) {
        name.type = meaning->type;
        name.target = meaning->cell;
        name.isGlobal = meaning->isGlobal;
        return;
    }
    if (meaning != nullptr || mistakes_.excused.contains(word)) throw Mistake::followingFromAnother();
    const std::vector<std::string> known = scopes_.names();
    for (const std::string& owner : known) {
        const Type* type = scopes_.find(owner)->type;
        if (type != nullptr && type->find(word) != nullptr)
            throw Mistake(name.token.offset, "unknown name '{0}'; did you mean '{1}.{0}'?", word, owner);
    }
    if (isAmong(word, "self other sums totals"))
        throw Mistake(name.token.offset,
                      "this function is not given '{}'; it can use only its parameters and the globals",
                      word);
    if (std::ranges::any_of(functions_, [&](const Function& function) { return function.name.text == word; }))
        throw Mistake(name.token.offset, "'{0}' is a function; call it, as in {0}()", word);
    throw Mistake(name.token.offset, "{}", unknownWord("name", word, known));
}

void ExpressionChecker::checkField(Expression& member) {
    const Type* owner = member.parts[0].type;
    const std::string_view word = member.token.text;
    if (const Type::Field* field = owner->find(word)) {
        member.type = field->type;
        member.target = field->first;
        if (owner == types_.neighbor)
            std::erase_if(unreadChanges,
                          [&](const Expression* change) { return change->token.text == word; });
        return;
    }
    std::vector<std::string> known;
    for (const Type::Field& field : owner->fields) {
        if (!field.name.empty()) known.emplace_back(field.name);
    }
    std::string advice = fmt::format("it has {}", known.empty() ? "none" : joined(known));
    if ((owner == types_.neighbor || owner == types_.boid) && word == "memory")
        advice = "first define one, as in: struct Memory { float phase; };";
    if (owner == types_.boid && word == "color") advice = "define a function: vec3 color(Boid self)";
    if (owner == types_.boid && word == "size") advice = "define a function: float size(Boid self)";
    if (owner == types_.world && word == "totals")
        advice = "first define struct Totals, and: void tally(inout Totals totals, Boid self)";
    throw Mistake(member.token.offset, "{} has no field '{}'; {}", owner->name, word, advice);
}

void ExpressionChecker::checkSwizzle(Expression& member) const {
    const Type* owner = member.parts[0].type;
    const std::string_view word = member.token.text;
    for (const std::string_view all : {"xyzw", "rgba", "stpq"}) {
        const std::string_view letters = all.substr(0, owner->size());
        if (!owner->isScalarOrVector() || word.find_first_not_of(letters) != std::string_view::npos) continue;
        for (const char letter : word) member.swizzle.push_back(letters.find(letter));
        member.type = types_.vector(owner->base(), word.size());
        if (member.type != nullptr) return;
    }
    constexpr std::array kLetters = {"x and y", "x, y and z", "x, y, z and w"};
    throw Mistake(member.token.offset, "{} has no '.{}'{}", owner->described(), word,
                  owner->is(Type::Kind::Vector)
                      ? fmt::format("; pick up to four of {}", kLetters[owner->size() - 2])
                  : owner->element != nullptr ? "; pick a part of it with []"
                                              : "");
}

void ExpressionChecker::checkIndex(Expression& index) const {
    index.type = index.parts[0].type->element;
    if (index.type == nullptr)
        throw Mistake(index.token.offset, "only an array, a vector or a matrix takes [], and this is {}",
                      index.parts[0].type->described());
    if (index.parts[1].type != types_.vector(Scalar::Word, 1))
        require(index.parts[1], types_.whole, "an index");
}

void ExpressionChecker::checkLength(Expression& length) const {
    const Type* owner = length.parts[0].type;
    // In GLSL, a vector's .length() is its number of components, but its author seldom means that.
    if (owner->element == nullptr || (owner->is(Type::Kind::Vector) && owner->base() == Scalar::Real))
        throw Mistake(length.token.offset,
                      ".length() counts an array's elements; for a vector, write length(v)");
    length.kind = Expression::Kind::Literal;
    length.type = types_.whole;
    length.token.type = Scalar::Int;
    length.token.bits = static_cast<std::uint32_t>(owner->count);
}

void ExpressionChecker::checkUnary(Expression& unary) {
    Expression& operand = unary.parts[0];
    unary.type = operand.type;
    if (unary.token.text == "!") return require(operand, types_.flag, "what follows !");
    const bool isForBits = unary.token.text == "~";
    if (isForBits ? !operand.type->isWhole() : !operand.type->isNumeric())
        throw Mistake(unary.token.offset, "{} needs {}, not {}", unary.token.text,
                      isForBits ? "an int or a uint" : "a number or a vector", operand.type->described());
    if (unary.kind != Expression::Kind::Unary) requireWritable(operand);
}

const Type* ExpressionChecker::typeOfArithmetic(std::string_view symbol, Expression& whole) const {
    const Type* a = whole.parts[0].type;
    const Type* b = whole.parts[1].type;
    const bool shifts = symbol == "<<" || symbol == ">>";
    const Scalar base = shifts ? a->base() : std::max(a->base(), b->base());
    const auto rebased = [&](const Type* type) {
        return type->is(Type::Kind::Matrix) ? type : types_.vector(base, type->size());
    };
    const Type* result = nullptr;
    if (isAmong(symbol, "+ - * /") ? a->isNumeric() && b->isNumeric() : a->isWhole() && b->isWhole()) {
        if (b->is(Type::Kind::Scalar) || rebased(a) == rebased(b)) result = rebased(a);
        if (a->is(Type::Kind::Scalar) && !shifts) result = rebased(b);
        const bool hasMatrix = a->is(Type::Kind::Matrix) || b->is(Type::Kind::Matrix);
        if (symbol == "*" && hasMatrix && a->element != nullptr && b->element != nullptr) {
            const std::size_t inner = b->is(Type::Kind::Matrix) ? b->element->size() : b->size();
            result = a->count != inner           ? nullptr
                     : b->is(Type::Kind::Vector) ? a->element
                     : a->is(Type::Kind::Vector) ? types_.vector(Scalar::Real, b->count)
                                                 : types_.matrix(b->count, a->element->size());
        }
    }
    if (result == nullptr)
        throw Mistake(whole.token.offset, "{} cannot join {} and {}{}", whole.token.text, a->described(),
                      b->described(), adviceOnArithmetic(symbol, a, b));
    if (whole.kind == Expression::Kind::Binary) convert(whole.parts[0], base);
    convert(whole.parts[1], base);
    return result;
}

void ExpressionChecker::checkBinary(Expression& binary) const {
    const std::string_view symbol = binary.token.text;
    Expression& a = binary.parts[0];
    Expression& b = binary.parts[1];
    binary.type = types_.flag;
    if (isAmong(symbol, "&& || ^^")) {
        for (Expression& side : binary.parts)
            require(side, types_.flag, fmt::format("each side of {}", symbol));
        return;
    }
    if (!isAmong(symbol, "== != < > <= >=")) {
        binary.type = typeOfArithmetic(symbol, binary);
        return;
    }
    convertToMatch(a, b);
    const bool isOrdered = a.type->is(Type::Kind::Scalar) && a.type->isNumeric();
    if (a.type == b.type && (isAmong(symbol, "== !=") ? a.type != types_.nothing : isOrdered)) return;
    const char* advice = a.type->is(Type::Kind::Vector) || b.type->is(Type::Kind::Vector)
                             ? "; compare a vector's length(), or one component"
                         : a.type == types_.flag ? "; for a range, write a < x && x < b"
                                                 : "";
    throw Mistake(binary.token.offset, "{} cannot compare {} with {}{}", symbol, a.type->described(),
                  b.type->described(), advice);
}

void ExpressionChecker::checkChoice(Expression& choice) const {
    require(choice.parts[0], types_.flag, "the condition");
    convertToMatch(choice.parts[1], choice.parts[2]);
    choice.type = choice.parts[1].type;
    require(choice.parts[2], choice.type, "to match the other side of the colon, it");
}

void ExpressionChecker::checkAssignment(Expression& assignment) {
    const Type* target = assignment.parts[0].type;
    requireWritable(assignment.parts[0]);
    assignment.type = target;
    const std::string_view text = assignment.token.text;
    if (text == "=") return require(assignment.parts[1], target, "what follows =");
    const Type* result = typeOfArithmetic(text.substr(0, text.size() - 1), assignment);
    if (result == target) return;
    require(assignment.parts[1], target, fmt::format("what follows {}", text));
    throw Mistake(assignment.token.offset, "{} gives {} here, not {}", text, result->described(),
                  target->described());
}

void ExpressionChecker::requireWritable(const Expression& target) {
    using Kind = Expression::Kind;
    if (std::set(target.swizzle.begin(), target.swizzle.end()).size() < target.swizzle.size())
        throw Mistake(target.token.offset, "'.{}' names a component twice, so it cannot be changed",
                      target.token.text);
    if (target.kind == Kind::Member && target.parts[0].type == types_.neighbor &&
        edition_ == Edition::Current) {
        if (isAmong(target.token.text, "memory species id")) throw changeOfNeighbor(target);
        if (isAmong(target.token.text, "position velocity")) unreadChanges.push_back(&target);
    }
    if (target.kind == Kind::Member || target.kind == Kind::Index) return requireWritable(target.parts[0]);
    if (target.kind != Kind::Name)
        throw Mistake(target.start(), "this is not a variable, so it cannot be changed");
    if (!scopes_.find(target.token.text)->isFixed) return;
    throw Mistake(target.token.offset,
                  "'{}' cannot be changed by the rule; copy it to a variable, and change that",
                  target.token.text);
}

}  // namespace murmur::rule
