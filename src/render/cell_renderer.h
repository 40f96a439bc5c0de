#pragma once

#include "render/draw_programs.h"
#include "render/frame.h"
#include "view/camera.h"

namespace murmur {

/// Draws a rule's cells over the bound target, if the scene shows any. The camera's view block must be bound.
void drawCells(DrawPrograms& programs, const Frame& frame, const Camera& camera);

}  // namespace murmur
