#pragma once

#include "gl/objects.h"
#include "render/outline.h"
#include "scene/scene.h"

namespace murmur {

/// What a species is drawn as: its own keys where it has them, or else the view's.
struct Appearance {
    int shape;  ///< One of SHAPE_.
    double length;
    const Outline* outline;
    SharedAttachment mesh;  ///< If there is one, it takes the outline's place.

    static Appearance of(const Scene& scene, std::size_t species);
};

/// The triangles that some species share in 3D.
struct Figure {
    const Outline* outline = nullptr;  ///< Null for a user's mesh.
    SharedAttachment mesh;
    gl::Buffer corners;
    int cornerCount = 0;
    glm::vec3 silhouettes{};
    unsigned species = 0;  ///< A bit for each.
};

/// Keeps those of `figures` that the scene still needs, and adds the rest. A species whose meshes would come
/// to more than `mostVertices` for the whole flock gets its outline.
void fitFigures(std::vector<Figure>& figures, const Scene& scene, std::size_t mostVertices);

}  // namespace murmur
