#include "sim/rule_inputs.h"

#include "sim/obstacle_field.h"
#include "sim/terrain.h"

namespace murmur {

RuleInputs::RuleInputs(const StepInputs& step)
    : model(*step.model),
      dimensions(step.dimensions),
      features(step.features),
      constants(&step.constants),
      search(&step.search.layout),
      tuning(step.tuning.data()),
      traits(step.traits) {
    if (step.terrain) {
        slopes = step.terrain->slopes.data();
        heights = step.terrain->heights.data();
    }
    if (step.field) field = step.field->words.data();
}

}  // namespace murmur
