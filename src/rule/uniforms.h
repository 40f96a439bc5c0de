#pragma once

#include "rule/rule.h"
#include "rule/types.h"

namespace murmur::rule {

/// Describes a uniform, taking its slider's range and its help from its comment. `bits` is its initial value.
Uniform describeUniform(const Variable& variable, std::uint32_t bits, std::string_view text,
                        const std::vector<Comment>& comments);

}  // namespace murmur::rule
