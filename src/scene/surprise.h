#pragma once

#include "scene/scene.h"

namespace murmur {

/// A new look and new rules for `scene`. They are drawn round those of `opened`, the scene as it started, so
/// that one surprise after another never drifts away from a good flock.
std::vector<Assignment> surpriseFor(const Scene& scene, const Scene& opened, std::uint64_t seed);

}  // namespace murmur
