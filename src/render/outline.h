#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string_view>
#include <vector>

#include "scene/attachment.h"

namespace murmur {

/// Triangles for mesh.vert, about one unit long and facing +z. The fourth number is how much a corner
/// belongs to a wing, or to a fish's tail.
using Corners = std::vector<glm::vec4>;

/// A built-in bird or fish.
struct Outline {
    std::string_view shape;  ///< As view.shape names it.
    float beatsPerSecond;
    /// If not, it is drawn bolder than life when far, so that a sparse flock still shows.
    bool isTrueToLife;
    Corners (*rightHalf)();
    bool swims = false;
};

/// That of the triangle for any other shape.
const Outline& outlineOf(std::string_view shape);

Corners cornersOf(const Outline& outline);
Corners cornersOf(const Mesh& mesh);

/// The areas that the triangles cover when seen along x, y and z. A far boid's sprite covers as much.
glm::vec3 silhouettesOf(const Corners& corners);

}  // namespace murmur
