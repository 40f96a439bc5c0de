#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string_view>
#include <vector>

#include "scene/attachment.h"

namespace murmur {

/// Triangles for mesh.vert, about one unit long and facing +z. The w component is a vertex's weight in the
/// animation of a wing or a fish's tail.
using Corners = std::vector<glm::vec4>;

/// A built-in bird or fish.
struct Outline {
    std::string_view shape;  ///< Its name in view.shape.
    float beatsPerSecond;
    /// If false, it is drawn larger than life at a distance, so that a sparse flock still shows.
    bool isTrueToLife;
    Corners (*rightHalf)();
    bool swims = false;
    bool isClosed = false;  ///< If true, its back faces are always hidden by its front faces.
};

/// Returns the triangle's outline for a shape that has none of its own.
const Outline& outlineOf(std::string_view shape);

Corners cornersOf(const Outline& outline);
/// A mesh that `swims` gets the weights of the built-in fish, which grow toward its tail.
Corners cornersOf(const Mesh& mesh, bool swims);

/// Returns the areas that the triangles cover when seen along x, y and z. A distant sprite matches them.
glm::vec3 silhouettesOf(const Corners& corners);

}  // namespace murmur
