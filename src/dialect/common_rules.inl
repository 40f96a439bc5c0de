// The rules that all models share, for the kind of lane in whose namespace this is included.

#include "dialect/rule_vector.inl"

using namespace key;

#define RULES_NAME CommonRules
#include "dialect/rule_struct.inl"

template <class Visit>
void withCommonRules(const RuleInputs& inputs, Visit&& visit) {
    return inputs.dimensions == 2 ? visit(CommonRules<2>{inputs}) : visit(CommonRules<3>{inputs});
}
