#pragma once

#include "scene/scene.h"

namespace murmur {

using Rgb = std::array<float, 3>;

/// The colour `fraction` of the way along view.colors or else view.palette, from 0 to 1.
Rgb paletteColor(const Scene& scene, float fraction);

}  // namespace murmur
