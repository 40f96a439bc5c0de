#pragma once

#include "step/step_inputs.h"

namespace murmur {

/// Picks the boid that hunters are after at this step, in a model that has Model::huntSeconds.
void describeQuarry(const Scene& scene, std::uint64_t step, StepInputs& inputs);

}  // namespace murmur
