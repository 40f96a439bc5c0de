#pragma once

#include "cpu/kernels.h"
#include "step/backend.h"

namespace murmur {

/// Explains why one boid turns.
struct Inspection {
    Probe probe;  ///< Its `nearby` holds only the boids that the subject sees.
    std::vector<Force> forces;
    double sight = 0;
    double separationRadius = 0;
    /// The sums of a user's rule and the boid's memory, by name.
    Readings readings;
};

/// The probe must cover every boid that affects its subject, and must have been made with `inputs`.
Inspection inspect(Probe probe, const StepInputs& inputs);

}  // namespace murmur
