#include "rule/syntax/expression_parser.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace murmur::rule {
namespace {

/// Every stage recurses over the tree, so its depth must be bounded.
constexpr int kDeepestNesting = 200;

/// The operators are listed from the lowest precedence to the highest.
constexpr auto kBinaryOperators = std::to_array<std::string_view>(
    {"||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"});

int precedenceOf(const Token& token) {
    const auto level =
        std::ranges::find_if(kBinaryOperators, [&](auto row) { return isAmong(token.text, row); });
    return level == kBinaryOperators.end() ? -1 : static_cast<int>(level - kBinaryOperators.begin());
}

void adopt(Expression& whole, Expression part) {
    whole.height = std::max(whole.height, part.height + 1);
    if (whole.height > 2 * kDeepestNesting)
        throw Mistake(whole.token.offset, "this expression is too long; give its parts names");
    whole.parts.push_back(std::move(part));
}

template <class... Parts>
Expression expressionOf(Expression::Kind kind, const Token& token, Parts... parts) {
    Expression whole;
    whole.kind = kind;
    whole.token = token;
    (adopt(whole, std::move(parts)), ...);
    return whole;
}

}  // namespace

bool ExpressionParser::isKeyword(const Token& token) {
    return isAmong(token.text,
                   "if else for while do switch return break continue struct uniform const in out inout");
}

bool ExpressionParser::isBasicType(const Token& token) {
    return isAmong(token.text, "void float int bool vec2 vec3");
}

DepthGuard ExpressionParser::descend() {
    return {depth_, kDeepestNesting, peek().offset, "this is nested too deeply; move a part into a function"};
}

const Token& ExpressionParser::take() {
    const Token& token = peek();
    ++next_;
    return token;
}

bool ExpressionParser::accept(std::string_view text) {
    if (peek().text != text) return false;
    ++next_;
    return true;
}

void ExpressionParser::refuse(std::string_view wanted) const {
    const Token& found = peek();
    if (found.kind == Token::Kind::Invalid) throw Mistake(found.offset, "{}", found.complaint);
    if (found.kind == Token::Kind::End) throw Mistake(found.offset, "it ends where {} should come", wanted);
    if (found.text == "#")
        throw Mistake(found.offset, "# can only start a line, as in #define; start a comment with //");
    throw Mistake(found.offset, "expected {} here, not '{}'", wanted, printable(found.text));
}

void ExpressionParser::expect(std::string_view text) {
    if (accept(text)) return;
    refuseForeignKeyword("and or");
    refuse(fmt::format("'{}'", text));
}

void ExpressionParser::refuseForeignKeyword(std::string_view keywords) const {
    if (isAmong(peek().text, keywords))
        throw Mistake(peek().offset, "a rule has no '{}'; {}", peek().text, adviceOn(peek().text));
}

std::size_t ExpressionParser::pastBrackets(std::size_t ahead) const {
    // No size is this long, and the limit keeps the search from taking quadratic time.
    constexpr std::size_t kFarthest = 100;
    for (int depth = 0; (depth > 0 || peek(ahead).text == "[") && ahead < kFarthest; ++ahead)
        depth += peek(ahead).text == "[" ? 1 : peek(ahead).text == "]" ? -1 : 0;
    return ahead < kFarthest ? ahead : 1;
}

std::vector<Expression> ExpressionParser::readSizes() {
    constexpr std::size_t kMostSizes = 4;
    std::vector<Expression> sizes;
    while (peek().text == "[") {
        const Token& bracket = take();
        if (sizes.size() == kMostSizes)
            throw Mistake(bracket.offset, "an array has at most {} dimensions", kMostSizes);
        sizes.push_back(peek().text == "]" ? expressionOf(Expression::Kind::Unsized, bracket)
                                           : readAssignment());
        expect("]");
    }
    return sizes;
}

Expression ExpressionParser::readInitializer() {
    if (peek().text != "{") return readAssignment();
    const DepthGuard guard = descend();
    Expression list = expressionOf(Expression::Kind::List, take());
    do {
        adopt(list, readInitializer());
    } while (accept(",") && peek().text != "}");
    expect("}");
    return list;
}

Expression ExpressionParser::readExpression() {
    Expression left = readAssignment();
    while (peek().text == ",") {
        const Token& comma = take();
        left = expressionOf(Expression::Kind::Sequence, comma, std::move(left), readAssignment());
    }
    return left;
}

Expression ExpressionParser::readAssignment() {
    const DepthGuard guard = descend();
    Expression left = readBinary(0);
    const Token& token = peek();
    if (accept("?")) {
        Expression chosen = readExpression();
        expect(":");
        return expressionOf(Expression::Kind::Choice, token, std::move(left), std::move(chosen),
                            readAssignment());
    }
    if (!isAmong(token.text, "= += -= *= /= %= &= |= ^= <<= >>=")) return left;
    take();
    return expressionOf(Expression::Kind::Assign, token, std::move(left), readAssignment());
}

Expression ExpressionParser::readBinary(int minPrecedence) {
    Expression left = readUnary();
    while (precedenceOf(peek()) >= minPrecedence) {
        const Token& token = take();
        left = expressionOf(Expression::Kind::Binary, token, std::move(left),
                            readBinary(precedenceOf(token) + 1));
    }
    return left;
}

Expression ExpressionParser::readUnary() {
    if (!isAmong(peek().text, "+ - ! ~ ++ --")) return readPostfix();
    const DepthGuard guard = descend();
    const Token& token = take();
    return expressionOf(token.text.size() == 2 ? Expression::Kind::Increment : Expression::Kind::Unary, token,
                        readUnary());
}

Expression ExpressionParser::readPostfix() {
    using Kind = Expression::Kind;
    Expression whole = readPrimary();
    for (;;) {
        const Token& token = peek();
        if (accept(".")) {
            if (peek().kind != Token::Kind::Word) refuse("a field's name");
            const Token& name = take();
            const bool isCalled = accept("(");
            if (isCalled && !(name.text == "length" && accept(")")))
                throw Mistake(name.offset, "a value has no functions of its own; write {}(v)", name.text);
            whole = expressionOf(isCalled ? Kind::Length : Kind::Member, name, std::move(whole));
        } else if (accept("[")) {
            whole = expressionOf(Kind::Index, token, std::move(whole), readExpression());
            expect("]");
        } else if (accept("++") || accept("--")) {
            whole = expressionOf(Kind::IncrementAfter, token, std::move(whole));
        } else {
            return whole;
        }
    }
}

Expression ExpressionParser::readPrimary() {
    using Kind = Expression::Kind;
    if (accept("(")) {
        if (isBasicType(peek()) && peek(1).text == ")")
            throw Mistake(peek().offset, "to change a type, write {}(x)", peek().text);
        Expression inner = readExpression();
        expect(")");
        return inner;
    }
    if (peek().kind == Token::Kind::Literal) return expressionOf(Kind::Literal, take());
    if (peek().kind != Token::Kind::Word || isKeyword(peek())) refuse("a value");
    if (peek().text == "not" && peek(1).text != "(") throw Mistake(peek().offset, "for 'not', write !");
    if (peek(pastBrackets(1)).text != "(") return expressionOf(Kind::Name, take());
    Expression call = expressionOf(Kind::Call, take());
    call.sizes = readSizes();
    expect("(");
    if (accept(")")) return call;
    do {
        adopt(call, readAssignment());
    } while (accept(","));
    expect(")");
    return call;
}

}  // namespace murmur::rule
