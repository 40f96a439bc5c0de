#pragma once

#include <glm/vec4.hpp>

#include "world/obstacle_field.h"

namespace murmur {

/// Returns the distance at which a field's surface is drawn. It is slightly outside the obstacles, where
/// boids cannot go, so that an obstacle thinner than a cell still shows.
inline float drawnSurfaceOf(const ObstacleField& field) {
    return 1.6F * field.skin;
}

struct ObstacleMesh {
    std::vector<glm::vec4> corners;  ///< Two per vertex: position as a fraction of the box, then normal.
    std::vector<std::uint32_t> triangles;
};

/// Extracts the surface of a 3D field with surface nets (Gibson, 1998).
ObstacleMesh surfaceOf(const ObstacleField& field);

/// Adds the obstacle's own triangles, two-sided and smooth-shaded where they meet at a slight angle.
void addMeshOf(const Obstacle& obstacle, const World& world, ObstacleMesh& mesh);

}  // namespace murmur
