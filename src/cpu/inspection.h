#pragma once

#include "cpu/kernels.h"
#include "step/backend.h"

namespace murmur {

/// Why one boid turns.
struct Inspection {
    Probe probe;  ///< `nearby` holds only those that it sees.
    std::vector<Force> forces;
    double sight = 0;
    double separationRadius = 0;
    /// The sums of a user's rule and the boid's memory, by name.
    std::vector<std::pair<std::string, double>> readings;
};

/// The probe must reach all that the boid heeds, and `inputs` are those that it was made with.
Inspection inspect(Probe probe, const StepInputs& inputs);

}  // namespace murmur
