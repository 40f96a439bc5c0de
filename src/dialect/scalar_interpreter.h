#pragma once

// The interpreter of a user's rule, with one boid in each row.

#include <utility>

#include "dialect/columns.h"
#include "dialect/scalar_rules.h"
#include "rule/listing.h"

namespace murmur::scalar {

#include "dialect/rule_operations.inl"
#define RULES_NAME Interpreter
#define RULES_FILE "dialect/rule_interpreter.inl"
#include "dialect/rule_struct.inl"
#undef RULES_FILE

template <class Visit>
auto withInterpreter(const RuleInputs& inputs, const Visit& visit) {
    if (inputs.dimensions == 2) return visit(Interpreter<2>{inputs});
    return visit(Interpreter<3>{inputs});
}

}  // namespace murmur::scalar
