#pragma once

#include <glm/vec4.hpp>

#include "render/frame.h"
#include "view/appearance.h"
#include "view/camera.h"

namespace murmur {

namespace draw {
using glm::mat4;
using glm::uvec4;
using glm::vec4;
#include "draw/view_block.glsl"
}  // namespace draw

/// Returns one of the draw::TERRAIN_ constants, with "auto" resolved.
int terrainStyleOf(const Scene& scene);

/// Returns false if the ground is hidden or flat.
bool showsRelief(const Scene& scene);

draw::ViewBlock viewBlockOf(const Frame& frame, const Camera& camera);

}  // namespace murmur
