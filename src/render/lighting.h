#pragma once

#include "render/draw_programs.h"
#include "scene/scene.h"

namespace murmur {

/// Returns whether a key differs from its default or has a track. Its passes run in both cases, so that a
/// track never stalls on a shader compile.
bool isKeyActive(const Scene& scene, const Parameter& parameter);

Lighting lightingOf(const Scene& scene);
/// Returns the DrawVariant::extras that the scene needs.
int extrasOf(const Scene& scene);

inline bool glows(const Scene& scene) {
    return isKeyActive(scene, parameterOf(key::view_glow));
}

}  // namespace murmur
