#pragma once

#include "io/trajectories.h"
#include "sim/structure.h"

namespace murmur {

struct MeasuringPlan {
    Scope scope = Scope::All;
    Vector wrap;  ///< The size of a world whose edges wrap, or no numbers.
};

/// The statistics of each frame of some trajectories.
struct Measurement {
    std::vector<Structure> frames;
    Structure mean;  ///< Over the frames in which any animal was measured.
};

/// Throws InputError if there is nobody to measure.
Measurement measure(const Trajectories& trajectories, const MeasuringPlan& plan, const RunContext& context);

}  // namespace murmur
