#pragma once

// Reads and writes meshes.

#include <span>
#include <string>
#include <vector>

#include "base/files.h"
#include "scene/attachment.h"
#include "scene/value.h"

namespace murmur {

inline constexpr std::array kMeshExtensions = {".obj", ".glb", ".gltf", ".stl", ".ply"};

/// Reads the triangles of a mesh file, without its normals or materials. Its extension gives its format, and
/// any that is unknown is taken for OBJ. Throws InputError.
Mesh readMesh(const Path& path);
/// Returns the text of an OBJ file.
std::string encodeMesh(const Mesh& mesh);

/// Each of these returns nine numbers for each triangle, and throws InputError.
std::vector<float> decodeObj(std::string bytes);
std::vector<float> decodeStl(std::string_view bytes);
/// Takes a .gltf or a .glb. Any file that it names must lie within `folder`.
std::vector<float> decodeGltf(std::string_view bytes, const Path& folder);
std::vector<float> decodePly(std::string_view bytes);

/// Throws InputError if a mesh may not have so many triangles.
void requireFewTriangles(std::uint64_t triangles);

/// Centres the triangles and scales them to fit a unit cube. Throws InputError if there is nothing to fit.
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

/// Returns nine numbers for each triangle. `points` holds the corners of one face after another.
std::vector<float> triangulated(std::span<const Point> points, std::span<const std::size_t> faceSizes);

constexpr std::string_view kKnotName = "builtin:knot";

/// Builds a sample mesh: a closed tube that is tied in a trefoil knot and faces +z.
Mesh knotMesh();

}  // namespace murmur
