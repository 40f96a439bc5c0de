#pragma once

#include "scene/glsl_types.h"
#include "scene/scene.h"

namespace murmur {

/// Fills in the steady wind and this step's waves, which tile the world. Each wave blows at right angles to
/// the direction in which it varies, so their sum is the curl of a noise field and never piles boids up.
void describeWind(const Scene& scene, std::uint64_t step, StepConstants& constants);

}  // namespace murmur
