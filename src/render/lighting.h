#pragma once

#include "render/draw_programs.h"
#include "scene/scene.h"

namespace murmur {

/// Whether a key is off its default or has a track. Either way its passes run, so no ramp stops for a shader.
bool asksFor(const Scene& scene, const Parameter& parameter);

Lighting lightingOf(const Scene& scene);
/// For DrawVariant::extras.
int extrasOf(const Scene& scene);

inline bool glows(const Scene& scene) {
    return asksFor(scene, parameterOf(key::view_glow));
}

}  // namespace murmur
