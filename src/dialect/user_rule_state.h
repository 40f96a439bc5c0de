#pragma once

// What a user's rule does outside a step: it starts new boids, and colours them.

#include "step/flock.h"
#include "step/step_inputs.h"

namespace murmur {

/// `inputs` must have a rule with a start().
BoidState startedByRule(const StepInputs& inputs, std::uint32_t id, const BoidState& boid);

/// The colours are by index, with red in the lowest byte. `inputs` must have a rule with a color().
void paintByRule(const StepInputs& inputs, const Flock& flock, std::vector<std::uint32_t>& colors);

}  // namespace murmur
