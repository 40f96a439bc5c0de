#include "scene/user_rule.h"

#include <fmt/ranges.h>

#include <bit>
#include <cmath>

#include "base/text.h"

namespace murmur {
namespace {

std::pair<Kind, Value> initialValueOf(const rule::Uniform& uniform) {
    if (uniform.isPicture) return {Kind::File, std::string()};
    NumberList list{{}, uniform.shape};
    for (const std::uint32_t word : uniform.bits)
        list.numbers.push_back(rule::shortestNumberIn(uniform.type, word));
    if (!uniform.shape.empty()) return {Kind::Numbers, list};
    const double number = list.numbers[0];
    if (uniform.type == rule::Scalar::Real) return {Kind::Number, number};
    if (uniform.type == rule::Scalar::Mask) return {Kind::Flag, number != 0};
    return {Kind::Integer, static_cast<std::int64_t>(number)};
}

Parameter keyOf(const rule::Uniform& uniform) {
    Parameter key = anyUniform(uniform.name);
    std::tie(key.kind, key.initial) = initialValueOf(uniform);
    std::tie(key.allowed.low, key.allowed.high) = rule::rangeOf(uniform.type);
    key.slider = {uniform.low, uniform.high};
    key.help = uniform.help.c_str();
    key.uniform = &uniform;
    return key;
}

}  // namespace

Parameter anyUniform(std::string_view name) {
    Parameter key;
    key.index = Parameter::kUniform;
    key.kind = Kind::AnyUniform;
    key.group = "rule";
    key.name = name;
    key.key = "rule." + key.name;
    key.isOfModel = true;
    return key;
}

UserRule::UserRule(std::string bytes, std::string_view file) : Rule(std::move(bytes), file) {
    for (const int dimensions : {2, 3}) {
        for (const rule::Uniform& uniform : describing(dimensions)->uniforms)
            keys_[dimensions - 2].push_back(keyOf(uniform));
    }
}

bool namesPicture(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr && !trimmed(*text).starts_with('#');
}

std::optional<Value> conformToUniform(const rule::Uniform* uniform, const Value& value) {
    if (uniform == nullptr && namesPicture(value)) return parameterOf(key::rule_file).conformed(value);
    NumberList list{numbersIn(value)};
    const auto* text = std::get_if<std::string>(&value);
    const auto* texts = std::get_if<Names>(&value);
    for (const std::string& color : texts != nullptr ? *texts : text != nullptr ? Names{*text} : Names()) {
        for (const float level : parseColor(lowercase(trimmed(color))).value_or(std::array{NAN, NAN, NAN}))
            list.numbers.push_back(
                rule::shortestNumberIn(rule::Scalar::Real, std::bit_cast<std::uint32_t>(level)));
    }
    const auto isFinite = [](double number) { return std::isfinite(number); };
    if (list.numbers.empty() || list.numbers.size() > rule::kMaxUniformNumbers ||
        !std::ranges::all_of(list.numbers, isFinite))
        return std::nullopt;
    if (uniform == nullptr) {
        const bool isConverted = text != nullptr || texts != nullptr || std::holds_alternative<Vector>(value);
        return isConverted ? list : value;
    }
    // A colour is opaque unless it is given an opacity.
    if (uniform->isColor && uniform->components == 4 && 4 * list.numbers.size() == 3 * uniform->bits.size()) {
        for (std::ptrdiff_t at = 3; at <= std::ssize(list.numbers); at += 4)
            list.numbers.insert(list.numbers.begin() + at, 1);
    }
    const std::pair range = rule::rangeOf(uniform->type);
    const auto fits = [&](double number) {
        return number >= range.first && number <= range.second &&
               (uniform->type == rule::Scalar::Real || number == std::floor(number));
    };
    if (list.numbers.size() != uniform->bits.size() || !std::ranges::all_of(list.numbers, fits))
        return std::nullopt;
    list.shape = uniform->shape;
    return list;
}

std::string describeNumbers(const rule::Uniform& uniform) {
    const auto [low, high] = rule::rangeOf(uniform.type);
    const std::string list = fmt::format("a list of {}", fmt::join(uniform.shape, " × "));
    if (uniform.type == rule::Scalar::Mask) return list + " of true or false";
    if (uniform.type != rule::Scalar::Real)
        return fmt::format("{} whole numbers from {} to {}", list, low, high);
    return list + (uniform.isColor && uniform.shape.size() == 1 ? R"( numbers, or a colour such as "#ff8800")"
                                                                : " numbers");
}

Value asSeenByRule(const Parameter& parameter, Value value) {
    if (parameter.uniform == nullptr || parameter.uniform->type != rule::Scalar::Real) return value;
    auto* list = std::get_if<NumberList>(&value);
    for (double& number :
         list != nullptr ? std::span(list->numbers) : std::span(&std::get<double>(value), 1)) {
        const std::uint32_t bits = rule::realBitsOf(number);
        if (number != rule::shortestNumberIn(rule::Scalar::Real, bits)) number = std::bit_cast<float>(bits);
    }
    return value;
}

SharedRule compileRule(std::string bytes, std::string_view file) {
    return {std::make_shared<const UserRule>(std::move(bytes), file)};
}

std::string_view SharedRule::text() const {
    return rule ? std::string_view(rule->text()) : "";
}

}  // namespace murmur
