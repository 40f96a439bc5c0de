#pragma once

#include "device/buffer.h"
#include "view/appearance.h"

namespace murmur {

/// Returns how many boids make up one instance of a draw.
inline int batchOf(int verticesEach) {
    constexpr int kVerticesInBatch = 768;
    return std::max(kVerticesInBatch / verticesEach, 1);
}

/// A 3D model that one or more species are drawn with.
struct Figure {
    const Outline* outline = nullptr;
    SharedAttachment mesh;   ///< As in Appearance.
    device::Buffer corners;  ///< Each distinct vertex, once.
    int cornerCount = 0;
    device::Buffer elements;  ///< The indices of the triangles of a whole batch of boids.
    int elementCount = 0;     ///< For one boid.
    glm::vec3 silhouettes{};
    unsigned species = 0;  ///< A bit mask of the species that use it.
};

/// Updates `figures` to match the scene, reusing those that it still needs. A species falls back to its
/// outline if its mesh would need more than `mostVertices` for the whole flock.
void fitFigures(std::vector<Figure>& figures, const Scene& scene, std::size_t mostVertices);

}  // namespace murmur
