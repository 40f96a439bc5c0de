#pragma once

#include "scene/scene.h"

namespace murmur {

using Rgb = std::array<float, 3>;

/// Returns the colour at `fraction` (0 to 1) along view.colors, or along view.palette if that is empty.
Rgb paletteColor(const Scene& scene, float fraction);

}  // namespace murmur
