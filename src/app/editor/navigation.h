#pragma once

#include "app/editor/editor.h"
#include "view/camera.h"

// Camera moves set [view] keys, so they are recorded and saved like any other change. Only the reset can be
// undone. Positions and distances are in pixels of the picture.
namespace murmur {

/// One notch of the wheel zooms by this factor.
constexpr double kZoomPerNotch = 1.2;

void pan(Editor& editor, const Camera& camera, glm::dvec2 moved);
void orbit(Editor& editor, const Camera& camera, glm::dvec2 moved);
/// In 2D, the world point under `pixel` stays in place.
void zoom(Editor& editor, const Camera& camera, glm::dvec2 pixel, double factor);
/// Starts or stops following a boid. In 3D the camera moves in close, and back out afterwards.
void toggleFollowing(Editor& editor, std::uint32_t id);
void resetCamera(Editor& editor);

}  // namespace murmur
