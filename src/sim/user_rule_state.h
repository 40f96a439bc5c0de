#pragma once

// What a user's rule does outside a step: a new boid's start, colours, and the meaning of its memory.

#include "sim/flock.h"
#include "sim/step_inputs.h"

namespace murmur {

/// `inputs` must have a rule with a start().
BoidState startedByRule(const StepInputs& inputs, std::uint32_t id, const BoidState& boid);

/// By id, with red in the lowest byte. `inputs` must have a rule with a color().
void paintByRule(const StepInputs& inputs, const Flock& flock, std::vector<std::uint32_t>& colors);

/// One of a boid's state words, as the number that it stands for.
double numberInMemory(rule::Scalar type, std::uint32_t word);
/// Whether a rule could have left this word there.
bool fitsMemory(rule::Scalar type, std::uint32_t word);

}  // namespace murmur
