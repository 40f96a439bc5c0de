#pragma once

#include "scene/scene.h"

namespace murmur {

/// `live` with whatever changed from `before` to `after`. When an open scene file is edited, this keeps the
/// sliders, boids and obstacles that were changed in the window. Validate the result.
Scene withEdits(Scene live, const Scene& before, const Scene& after);

/// The keys whose values differ, with those of `to`: the scene's own, and those of the species that both
/// have.
std::vector<Assignment> differences(const Scene& from, const Scene& to);

}  // namespace murmur
