#pragma once

#include "scene/scene.h"

namespace murmur {

/// False for a key that has no place in this scene, such as another model's or a 3D key in 2D.
bool applies(const Parameter& parameter, const Scene& scene);

/// What the scene lacks for this key to have any effect, such as "a 3D world" or "a food.weight"; empty
/// if it lacks nothing. With `ofSpecies`, the key is one species' own.
std::string unmetNeed(const Parameter& parameter, const Scene& scene, bool ofSpecies);

/// In a word, what takes this key's place for some or all boids, such as "species"; empty if nothing does.
std::string_view overriderOf(const Parameter& parameter, const Scene& scene);

}  // namespace murmur
