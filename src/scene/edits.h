#pragma once

#include "scene/scene.h"

namespace murmur {

/// Applies to `live` whatever changed from `before` to `after`. When an open scene file is edited, this keeps
/// the sliders, boids and obstacles that were changed in the window. The caller must validate the result.
Scene withEdits(Scene live, const Scene& before, const Scene& after);

/// Returns assignments that give `from` the values of `to`, for the scene's own keys and for the species that
/// both scenes have.
std::vector<Assignment> differences(const Scene& from, const Scene& to);

/// Returns a random new look and behaviour for `scene`. The values are drawn around those of `opened`, the
/// scene as it started, so that repeated surprises never drift away from a good flock.
std::vector<Assignment> surpriseFor(const Scene& scene, const Scene& opened, std::uint64_t seed);

}  // namespace murmur
