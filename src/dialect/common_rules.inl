// The code that all models share, compiled for the lane types of the namespace that includes this file.

#include "dialect/rule_vector.inl"

using namespace key;

#define RULES_NAME CommonRules
#include "dialect/rule_struct.inl"

template <class Visit>
void withCommonRules(const RuleInputs& inputs, Visit&& visit) {
    return inputs.dimensions == 2 ? visit(CommonRules<2>{inputs}) : visit(CommonRules<3>{inputs});
}
