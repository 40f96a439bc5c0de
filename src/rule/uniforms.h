#pragma once

#include "rule/rule.h"
#include "rule/types.h"

namespace murmur::rule {

/// With the range and the help that its comment gives. `bits` are those of its initial value.
Uniform describeUniform(const Variable& variable, std::uint32_t bits, std::string_view text,
                        const std::vector<Comment>& comments);

}  // namespace murmur::rule
