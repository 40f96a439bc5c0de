#pragma once

#include "rule/types.h"

namespace murmur::rule {

/// Fills in the tree's types and names. `world` takes the first of the globals' cells.
void check(Syntax& syntax, const Types& types);

}  // namespace murmur::rule
