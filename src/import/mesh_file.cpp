#include "import/meshes.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace murmur {

Mesh readMesh(const Path& path) {
    // A .glb often holds large textures too.
    constexpr std::uint64_t kLargestGltfMiB = 256;
    constexpr std::uint64_t kLargestMeshMiB = 64;
    const std::string extension = extensionOf(path);
    const bool isGltf = extension == ".glb" || extension == ".gltf";
    std::string bytes = readFile(path, isGltf ? kLargestGltfMiB : kLargestMeshMiB);
    return at(path.string(), [&] {
        if (isGltf) return fittedMesh(decodeGltf(bytes, folderOf(path)));
        if (extension == ".stl") return fittedMesh(decodeStl(bytes));
        if (extension == ".ply") return fittedMesh(decodePly(bytes));
        return fittedMesh(decodeObj(std::move(bytes)));
    });
}

void requireFewTriangles(std::uint64_t triangles) {
    if (triangles <= Mesh::kMaxTriangles) return;
    throw InputError("the mesh has {} triangles; the limit is {}", withCommas(triangles),
                     withCommas(Mesh::kMaxTriangles));
}

Mesh fittedMesh(std::vector<float> corners) {
    if (corners.empty()) throw InputError("it has no faces; points and lines alone do not make a mesh");
    std::array<float, 3> low{HUGE_VALF, HUGE_VALF, HUGE_VALF};
    std::array<float, 3> high{-HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (std::isnan(corners[i]) || std::abs(corners[i]) > 1e30F)
            throw InputError("the mesh is damaged: a vertex has the coordinate {}", corners[i]);
        low[i % 3] = std::min(low[i % 3], corners[i]);
        high[i % 3] = std::max(high[i % 3], corners[i]);
    }
    const float longest = std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]});
    if (longest < 1e-30F) throw InputError("all of the mesh's vertices are at one point");
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = (corners[i] - low[i % 3] - (high[i % 3] - low[i % 3]) / 2) / longest;
    return Mesh(std::move(corners));
}

}  // namespace murmur
