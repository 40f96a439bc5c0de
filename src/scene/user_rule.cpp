#include "scene/user_rule.h"

#include <limits>

#include "scene/model.h"

namespace murmur {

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
    constexpr double kLargestWhole = std::numeric_limits<std::int32_t>::max();
    constexpr double kLargestReal = 3.4028235e38;
    for (const rule::Uniform& uniform : find(naturalDimensions())->uniforms) {
        Parameter& key = keys_.emplace_back(anyUniform(uniform.name));
        key.initial = std::visit([](auto initial) { return Value(initial); }, uniform.initial);
        key.kind = std::holds_alternative<double>(key.initial) ? Kind::Number
                   : std::holds_alternative<bool>(key.initial) ? Kind::Flag
                                                               : Kind::Integer;
        const double largest = key.kind == Kind::Integer ? kLargestWhole : kLargestReal;
        key.allowed = {-largest, largest};
        key.slider = {uniform.low, uniform.high};
        key.help = uniform.help.c_str();
    }
}

SharedRule compileRule(std::string bytes, std::string_view file) {
    return {std::make_shared<const UserRule>(std::move(bytes), file)};
}

std::string_view SharedRule::text() const {
    return rule ? std::string_view(rule->text()) : "";
}

UniformWords uniformWordsOf(SpeciesKeys keys) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    UniformWords words{};
    for (std::size_t index = 0; keys.rule != nullptr && index < keys.rule->keys().size(); ++index) {
        const Parameter& key = keys.rule->keys()[index];
        const Value& value = keys.holderOf(key).value(key);
        if (const auto* number = std::get_if<double>(&value)) {
            const auto single = static_cast<float>(std::clamp(*number, -kLargest, kLargest));
            words[index] = rule::compute(rule::Op::Keep, {std::bit_cast<std::uint32_t>(single)});
        } else if (const auto* whole = std::get_if<std::int64_t>(&value)) {
            words[index] = static_cast<std::uint32_t>(*whole);
        } else {
            words[index] = std::get<bool>(value) ? 1 : 0;
        }
    }
    return words;
}

namespace {

const rule::Program* programOf(SpeciesKeys keys) {
    return keys.rule == nullptr ? nullptr : keys.rule->find(keys.scene[key::world_size].size);
}

}  // namespace

double reachOfRule(SpeciesKeys keys) {
    constexpr double kFarthest = 1e8;
    // Its square must not be denormal.
    constexpr double kShortest = 1e-12;
    const rule::Program* program = programOf(keys);
    if (program == nullptr) return 0;
    const double reach = std::bit_cast<float>(rule::evaluate(program->reach, uniformWordsOf(keys).data()));
    return reach < kShortest ? 0 : std::min(reach, kFarthest);
}

double speedCapOfRule(SpeciesKeys keys) {
    constexpr double kPartOfWorld = 0.25;
    constexpr double kFastestOfAll = 5e4;
    const Vector& size = keys.scene[key::world_size];
    return std::min(kPartOfWorld * std::ranges::min(std::span(size.numbers).first(size.size)), kFastestOfAll);
}

std::uint32_t featuresOfRule(SpeciesKeys keys) {
    const rule::Program* program = programOf(keys);
    if (program == nullptr) return 0;
    return (program->readsFood ? FEATURE_FOOD : 0) | (program->readsSlope ? FEATURE_SLOPE : 0);
}

}  // namespace murmur
