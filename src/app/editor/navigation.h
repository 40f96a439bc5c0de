#pragma once

#include "app/editor/editor.h"
#include "render/camera.h"

// Camera moves. They set [view] keys, so they are recorded and saved like any other change. Only the reset
// is an edit to undo.
namespace murmur {

/// All take pixels of the picture.
void pan(Editor& editor, const Camera& camera, glm::dvec2 moved);
void orbit(Editor& editor, const Camera& camera, glm::dvec2 moved);
/// In 2D the point under `pixel` stays there.
void zoom(Editor& editor, const Camera& camera, glm::dvec2 pixel, double factor);
void resetCamera(Editor& editor);

}  // namespace murmur
