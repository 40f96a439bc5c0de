#pragma once

#include <string>

#include "scene/attachment.h"

namespace murmur {

/// Decodes a Wavefront OBJ file into triangles, ignoring normals and materials. Throws InputError.
Mesh decodeMesh(std::string bytes);
std::string encodeMesh(const Mesh& mesh);

/// Centres the triangles and scales them to fit a unit cube. Throws InputError if all lie at one point.
Mesh fittedMesh(std::vector<float> corners);

}  // namespace murmur
