#pragma once

#include <glm/vec4.hpp>

#include "world/obstacle_field.h"

namespace murmur {

/// The distance at which a field's surface is drawn. It is a little outside the obstacles, where boids
/// cannot go, so that one thinner than a cell still shows.
inline float drawnSurfaceOf(const ObstacleField& field) {
    return 1.6F * field.skin;
}

struct ObstacleMesh {
    std::vector<glm::vec4> corners;  ///< Two for each vertex: its fraction of the box, and its normal.
    std::vector<std::uint32_t> triangles;
};

/// The surface of a 3D field, by surface nets (Gibson, 1998).
ObstacleMesh surfaceOf(const ObstacleField& field);

/// Adds the obstacle's own triangles: smooth where they meet at a slight angle, and with two sides.
void addMeshOf(const Obstacle& obstacle, const World& world, ObstacleMesh& mesh);

}  // namespace murmur
