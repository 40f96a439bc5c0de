#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "scene/attachment.h"

namespace murmur {

/// Triangles for mesh.vert, about one unit long and facing +z. The fourth number is how much a corner
/// belongs to a wing. Without a mesh, they are the built-in bird.
std::vector<glm::vec4> cornersOf(const Mesh* mesh);

/// The areas that the triangles cover when seen along x, y and z. A far boid's sprite covers as much.
glm::vec3 silhouettesOf(const std::vector<glm::vec4>& corners);

}  // namespace murmur
