#pragma once

#include "rule/types.h"

namespace murmur::rule {

/// Type-checks the tree and resolves its names. The built-in `world` is stored before the other globals.
void check(Syntax& syntax, const Types& types);

}  // namespace murmur::rule
