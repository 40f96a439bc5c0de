#pragma once

#include "measure/structure.h"
#include "tables/trajectories.h"

namespace murmur {

struct MeasuringPlan {
    Scope scope = Scope::All;
    /// The size of a wrapping world, or an empty vector if it does not wrap. If this is unset, it is an error
    /// for animals to jump across their range.
    std::optional<Vector> wrap{};
    /// If this is unset, a z that barely varies is dropped.
    std::optional<bool> keepsZ{};

    /// Sets keepsZ if the user has chosen or dropped the z column.
    void follow(const ColumnChoices& columns) {
        if (const auto z = columns.byRole.find("z"); z != columns.byRole.end()) keepsZ = !z->second.empty();
    }
};

/// The structure statistics of each frame of a set of trajectories.
struct Measurement {
    int dimensions = 2;
    std::vector<Structure> frames;
    Structure mean;  ///< The mean over the frames in which any animal was measured.
};

/// Throws InputError if there are no animals to measure.
Measurement measure(Trajectories trajectories, const MeasuringPlan& plan, const RunContext& context);

}  // namespace murmur
