#pragma once

// Infers the shape of the animals' space from their movement, because a file does not state it.

#include "tables/trajectories.h"

namespace murmur {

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
