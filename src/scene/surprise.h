#pragma once

#include "scene/scene.h"

namespace murmur {

/// Returns a random new look and behaviour for `scene`. The values are drawn around those of `opened`, the
/// scene as it started, so that repeated surprises never drift away from a good flock.
std::vector<Assignment> surpriseFor(const Scene& scene, const Scene& opened, std::uint64_t seed);

}  // namespace murmur
