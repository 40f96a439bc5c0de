#pragma once

// What the animals' movement says of the space that they are in, which a file does not state.

#include "tables/trajectories.h"

namespace murmur {

/// The axis across which the animals barely spread, if they are in 3D and there is one: z, or else y.
std::optional<int> findFlatAxis(const Trajectories& trajectories);
/// In 2D, without that axis.
Trajectories withoutAxis(Trajectories trajectories, int axis);

/// Throws InputError, with the size to give, if animals jump across their whole range as they do in a world
/// that wraps. `notify` hears if an export of murmur's has too few frames to tell by.
void refuseHiddenWrap(const Trajectories& trajectories, const Notify& notify);

}  // namespace murmur
