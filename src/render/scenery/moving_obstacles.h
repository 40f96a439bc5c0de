#pragma once

#include "render/camera.h"
#include "render/draw_programs.h"

namespace murmur {

/// Draws the moving obstacles over the cached backdrop, which would be too slow to redraw for each move.
void drawMovingObstacles(DrawPrograms& programs, const Scene& scene, const Camera& camera);

}  // namespace murmur
