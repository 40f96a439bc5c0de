#pragma once

#include "rule/rule.h"
#include "rule/types.h"

namespace murmur::rule {

/// Finds the functions that murmur calls, and lowers each with its arguments: boid, neighbour or sums.
Program lowerEntryPoints(const Syntax& syntax, const Types& types, std::string_view text,
                         const std::vector<Comment>& comments);

}  // namespace murmur::rule
