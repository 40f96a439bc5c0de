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

/// Finds an animal among fixes that are sorted by animal, or returns null.
const Fix* fixOf(const std::vector<Fix>& fixes, std::uint32_t animal);

/// Returns the axis, z or else y, along which 3D animals barely spread, if there is one.
std::optional<int> findFlatAxis(const Trajectories& trajectories);
/// Returns the trajectories in 2D, with that axis dropped.
Trajectories withoutAxis(Trajectories trajectories, int axis);

/// Throws InputError, with a suggested size, if animals jump across their whole range as they do in a world
/// that wraps. If a murmur export has too few frames to tell, that is reported to `notify`.
void refuseHiddenWrap(const Trajectories& trajectories, const Notify& notify);

}  // namespace murmur
