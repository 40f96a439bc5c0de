#pragma once

#include "rule/rule.h"
#include "scene/parameters.h"

namespace murmur {

/// Adds a key for each uniform to a compiled rule.
class UserRule : public rule::Rule {
public:
    UserRule(std::string bytes, std::string_view file);
    UserRule(const UserRule&) = delete;

    /// Returns the keys in the order of the program's uniforms. The size of a `vec` depends on the world.
    [[nodiscard]] std::span<const Parameter> keys(int dimensions) const { return keys_.at(dimensions - 2); }

private:
    std::array<std::vector<Parameter>, 2> keys_;
};

/// Throws InputError, with the line and column in `file`, if the rule does not compile.
SharedRule compileRule(std::string bytes, std::string_view file);

/// Returns an untyped key "rule.NAME", for when there is no rule to say whether it exists or give its type.
Parameter anyUniform(std::string_view name);

/// Returns whether a uniform's value is a file's name, as any text is that is not a colour.
bool namesPicture(const Value& value);

/// These are Parameter::conformed() and accepted() for a uniform of several numbers. With a null `uniform`,
/// the first takes whatever some uniform could.
std::optional<Value> conformToUniform(const rule::Uniform* uniform, const Value& value);
std::string describeNumbers(const rule::Uniform& uniform);

/// Returns a key's value as the rule sees it. A number that a float holds to all its digits, such as 0.1,
/// stays as it is, and any other becomes the nearest float.
Value asSeenByRule(const Parameter& parameter, Value value);

}  // namespace murmur
