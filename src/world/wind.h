#pragma once

#include "scene/glsl_types.h"
#include "scene/scene.h"

namespace murmur {

/// Fills in the steady wind and this step's waves. Each wave blows at right angles to the way it
/// varies, so their sum is the curl of a noise field and never piles boids up. They tile the box.
void describeWind(const Scene& scene, std::uint64_t step, StepConstants& constants);

}  // namespace murmur
