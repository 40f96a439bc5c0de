#pragma once

#include "step/flock.h"

namespace murmur {

/// Keeps each boid's place when the world changes, and its speed a second if the model is per second. Another
/// model's state words start as zeros.
void carryOver(Flock& flock, const Scene& before, const Scene& after);
bool needsCarryingOver(const Scene& before, const Scene& after);

}  // namespace murmur
