#pragma once

#include <string>

#include "scene/attachment.h"

namespace murmur {

/// Wavefront OBJ. Faces are triangulated, and normals and materials are not needed. Throws InputError.
Mesh decodeMesh(std::string bytes);
std::string encodeMesh(const Mesh& mesh);

/// The triangles, moved and scaled to fit the cube. Throws InputError if they are all at one point.
Mesh fittedMesh(std::vector<float> corners);

}  // namespace murmur
