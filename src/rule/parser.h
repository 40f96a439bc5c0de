#pragma once

#include "rule/syntax.h"

namespace murmur::rule {

Syntax parse(const std::vector<Token>& tokens);

}  // namespace murmur::rule
