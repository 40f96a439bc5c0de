#pragma once

#include "app/studio.h"

// Camera moves. They set [view] keys, so they are recorded and saved like any other change. Only the reset
// is an edit to undo.
namespace murmur {

/// All take pixels of the picture.
void pan(Studio& studio, glm::dvec2 moved);
void orbit(Studio& studio, glm::dvec2 moved);
/// In 2D the point under `pixel` stays there.
void zoom(Studio& studio, glm::dvec2 pixel, double factor);
void resetCamera(Studio& studio);

}  // namespace murmur
