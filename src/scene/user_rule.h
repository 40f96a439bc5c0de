#pragma once

#include "rule/rule.h"
#include "scene/parameters.h"

namespace murmur {

/// Adds a key for each uniform to a compiled rule.
class UserRule : public rule::Rule {
public:
    UserRule(std::string bytes, std::string_view file);
    UserRule(const UserRule&) = delete;

    /// Returns the keys in the order of the program's uniforms.
    [[nodiscard]] std::span<const Parameter> keys() const { return keys_; }

private:
    std::vector<Parameter> keys_;
};

/// Throws InputError, with the line and column in `file`, if the rule does not compile.
SharedRule compileRule(std::string bytes, std::string_view file);

/// Returns an untyped key "rule.NAME", for when there is no rule to say whether it exists or give its type.
Parameter anyUniform(std::string_view name);

}  // namespace murmur
