#pragma once

// Surprises in a scene's tracks, shape, meshes and light. Each gives a notice of the first that it finds, or
// else nothing.

#include "scene/scene.h"

namespace murmur {

std::string checkOpenMeshes(const Scene& scene);
std::string checkTrackedEvents(const Scene& scene);
std::string checkSlowTracks(const Scene& scene);
std::string checkShapeFits(const Scene& scene);
std::string checkAddedLight(const Scene& scene);

}  // namespace murmur
