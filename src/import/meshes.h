#pragma once

// Reads and writes meshes.

#include <span>
#include <string>
#include <vector>

#include "scene/attachment.h"
#include "scene/value.h"

namespace murmur {

/// Decodes a Wavefront OBJ file into triangles, ignoring normals and materials. Throws InputError.
Mesh decodeMesh(std::string bytes);
std::string encodeMesh(const Mesh& mesh);

/// Centres the triangles and scales them to fit a unit cube. Throws InputError if all lie at one point.
Mesh fittedMesh(std::vector<float> corners);

/// Splits a mesh's faces into triangles that lie inside them, convex or not.
class Triangulator {
public:
    /// Returns three indices into `corners` for each triangle. Throws InputError once the faces so far have
    /// taken too long, which needs a face with many thousands of reflex corners.
    std::vector<std::size_t> split(std::span<const Point> corners);

private:
    double work_ = 0;
};

constexpr std::string_view kKnotName = "builtin:knot";

/// Builds a sample mesh: a closed tube that is tied in a trefoil knot and faces +z.
Mesh knotMesh();

}  // namespace murmur
