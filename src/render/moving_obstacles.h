#pragma once

#include "render/camera.h"
#include "render/draw_programs.h"

namespace murmur {

/// Over the backdrop, which would be too slow to draw again for each move.
void drawMovingObstacles(DrawPrograms& programs, const Scene& scene, const Camera& camera);

}  // namespace murmur
