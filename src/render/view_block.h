#pragma once

#include <glm/vec4.hpp>

#include "render/camera.h"
#include "render/frame.h"

namespace murmur {

namespace draw {
using glm::mat4;
using glm::uvec4;
using glm::vec4;
#include "draw/view_block.glsl"
}  // namespace draw

/// One of the draw::TERRAIN_ constants, with "auto" settled.
int terrainStyleOf(const Scene& scene);
inline bool showsGround(const Scene& scene) {
    return terrainStyleOf(scene) != draw::TERRAIN_HIDDEN;
}

/// False where the ground is hidden, or is a plain.
bool showsRelief(const Scene& scene);

draw::ViewBlock viewBlockOf(const Frame& frame, const Camera& camera);

}  // namespace murmur
