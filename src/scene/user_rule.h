#pragma once

#include "rule/rule.h"
#include "scene/parameters.h"

namespace murmur {

/// A compiled rule, with a key for each of its uniforms.
class UserRule : public rule::Rule {
public:
    UserRule(std::string bytes, std::string_view file);
    UserRule(const UserRule&) = delete;

    /// In the order of the program's uniforms.
    [[nodiscard]] std::span<const Parameter> keys() const { return keys_; }

private:
    std::vector<Parameter> keys_;
};

/// Throws InputError, with the place in `file`, if it does not compile.
SharedRule compileRule(std::string bytes, std::string_view file);

/// The key "rule.NAME" where no rule is at hand to say whether it exists, or what type it has.
Parameter anyUniform(std::string_view name);

}  // namespace murmur
