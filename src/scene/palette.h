#pragma once

#include "scene/scene.h"

namespace murmur {

using Rgb = std::array<float, 3>;

/// The colour `fraction` of the way along view.colors or else view.palette, from 0 to 1.
Rgb paletteColor(const Scene& scene, float fraction);

/// Where a boid's own colour lies along the palette. shaders/draw/look.glsl agrees.
inline float fractionOfId(std::uint32_t id) {
    return static_cast<float>(id * 0x9E3779B9U >> 24) / 255;
}

}  // namespace murmur
