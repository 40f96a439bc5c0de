#include "scene/user_rule.h"

#include <limits>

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

}  // namespace murmur
