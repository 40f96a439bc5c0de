#pragma once

#include "measure/structure.h"
#include "tables/trajectories.h"

namespace murmur {

struct MeasuringPlan {
    Scope scope = Scope::All;
    /// The size of a world whose edges wrap, or no numbers if they do not. Unless it is given, animals that
    /// jump across their range are an error.
    std::optional<Vector> wrap{};
    /// Unless it is given, a z that barely varies is dropped.
    std::optional<bool> keepsZ{};

    /// Takes keepsZ from them.
    void follow(const ColumnChoices& columns) {
        if (const auto z = columns.byRole.find("z"); z != columns.byRole.end()) keepsZ = !z->second.empty();
    }
};

/// The statistics of each frame of some trajectories.
struct Measurement {
    int dimensions = 2;
    std::vector<Structure> frames;
    Structure mean;  ///< Over the frames in which any animal was measured.
};

/// Throws InputError if there is nobody to measure.
Measurement measure(Trajectories trajectories, const MeasuringPlan& plan, const RunContext& context);

}  // namespace murmur
