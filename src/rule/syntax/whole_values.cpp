#include <algorithm>

#include "base/text.h"
#include "rule/syntax/syntax.h"

namespace murmur::rule {
namespace {

using Whole = std::int64_t;

std::optional<Whole> joinedBy(std::string_view symbol, Whole a, Whole b) {
    if ((symbol == "/" || symbol == "%") && b == 0) return std::nullopt;
    const Whole divisor = b == 0 ? 1 : b;
    const std::initializer_list<std::pair<std::string_view, Whole>> results = {
        {"+", a + b},           {"-", a - b},          {"*", a * b},          {"/", a / divisor},
        {"%", a % divisor},     {"<<", a << (b & 31)}, {">>", a >> (b & 31)}, {"&", a & b},
        {"|", a | b},           {"^", a ^ b},          {"<", a < b},          {">", a > b},
        {"<=", a <= b},         {">=", a >= b},        {"==", a == b},        {"!=", a != b},
        {"&&", a && b},         {"||", a || b},        {"^^", !a != !b},      {"min", std::min(a, b)},
        {"max", std::max(a, b)}};
    for (const auto& [known, result] : results) {
        if (known == symbol) return static_cast<std::int32_t>(result);
    }
    return std::nullopt;
}

}  // namespace

std::optional<Whole> wholeValueOf(const Expression& expression, const WholeNames& names) {
    using Kind = Expression::Kind;
    const std::string_view text = expression.token.text;
    if (expression.kind == Kind::Name) return names(text);
    if (expression.kind == Kind::Literal && expression.token.type != Scalar::Real)
        return static_cast<std::int32_t>(expression.token.bits);
    std::vector<Whole> values;
    for (const Expression& part : expression.parts) {
        const std::optional<Whole> value = wholeValueOf(part, names);
        if (!value) return std::nullopt;
        values.push_back(*value);
    }
    if (expression.kind == Kind::Choice) return values[values[0] != 0 ? 1 : 2];
    if (values.size() == 2) return joinedBy(text, values[0], values[1]);
    if (values.size() != 1) return std::nullopt;
    if (text == "!") return joinedBy("==", 0, values[0]);
    if (text == "~") return joinedBy("^", -1, values[0]);
    return joinedBy(isAmong(text, "int uint") ? "+" : text, 0, values[0]);
}

}  // namespace murmur::rule
