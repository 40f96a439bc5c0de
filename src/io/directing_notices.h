#pragma once

// Surprises in a scene's tracks and meshes. Each gives a notice of the first that it finds, or else nothing.

#include "scene/scene.h"

namespace murmur {

std::string checkOpenMeshes(const Scene& scene);
std::string checkTrackedEvents(const Scene& scene);
std::string checkTrackedObstacles(const Scene& scene);

}  // namespace murmur
