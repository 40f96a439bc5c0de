#pragma once

#include "scene/scene.h"

namespace murmur {

/// Returns false for a key that is irrelevant to this scene, such as another model's, or a 3D key in 2D.
bool applies(const Parameter& parameter, const Scene& scene);

/// Returns what the scene lacks for this key to have any effect, such as "a 3D world" or "a food.weight", or
/// an empty string if it lacks nothing. `ofSpecies` says that the key is set on one species.
std::string unmetNeed(const Parameter& parameter, const Scene& scene, bool ofSpecies);

/// Returns a word for what overrides this key for some or all boids, such as "species", or an empty string.
std::string_view overriderOf(const Parameter& parameter, const Scene& scene);

}  // namespace murmur
