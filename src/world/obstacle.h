#pragma once

#include "world/placed_mesh.h"
#include "world/world.h"

namespace murmur {

/// An obstacle in the form that shaders/common/moving_obstacles.glsl uses.
struct RoundedBox {
    Point center;
    Point half;
    double radius = 0;
    double cosine = 1;  ///< The cosine and sine give its rotation from the x axis toward the last axis.
    double sine = 0;
};

/// The geometry of one [[obstacle]] table.
class Obstacle {
public:
    Obstacle(const Settings& keys, const Scene& scene);

    /// Returns the distance in world units, negative inside. A mesh acts as its box until measureMesh().
    [[nodiscard]] double distanceTo(const Point& place) const;
    [[nodiscard]] const Point& center() const { return center_; }
    /// Returns the half extents of its bounding box. They are infinite along an upright wall's height, and
    /// along any axis on which it reaches a soft face of the world.
    [[nodiscard]] Point halfExtent() const;

    [[nodiscard]] RoundedBox asRoundedBox(const World& world) const;
    [[nodiscard]] bool slants() const { return shape_ == Shape::Wall; }
    [[nodiscard]] bool isBall() const { return shape_ == Shape::Ball; }
    /// Returns a bit for each soft face that it reaches, low then high for each axis. A wall or box extends
    /// straight out from such a face, so that no boid can get round it through the margin.
    [[nodiscard]] std::uint32_t softFacesReached() const;

    [[nodiscard]] bool isHidden() const { return isHidden_; }
    [[nodiscard]] const std::optional<PlacedMesh>& mesh() const { return mesh_; }

    /// Builds a mesh's distance grid to suit a field of this cell size, or shares one from `known`.
    void measureMesh(double fieldCell, std::span<const Obstacle> known);
    /// Returns a copy without the mesh's distance grid.
    [[nodiscard]] Obstacle unmeasured() const;

    bool operator==(const Obstacle& other) const {
        const auto keys = [](const Obstacle& of) {
            return std::tie(of.shape_, of.dimensions_, of.center_, of.half_, of.radius_, of.mesh_,
                            of.lowFaces_, of.highFaces_);
        };
        return keys(*this) == keys(other);
    }

private:
    enum class Shape { Ball, Box, Wall };

    void findSoftFaces(const World& world);

    Shape shape_ = Shape::Ball;
    int dimensions_;
    Point center_;
    Point half_{};  ///< Half a box's sides, or half the line along a wall.
    double radius_;
    bool isHidden_;
    /// These are the coordinates of the soft faces that it reaches, and are infinite for other faces.
    Point lowFaces_{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    Point highFaces_{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    std::optional<PlacedMesh> mesh_;
    std::shared_ptr<const MeshDistances> meshDistances_;
};

/// Returns either the scene's moving obstacles or its static ones.
std::vector<Obstacle> obstaclesOf(const Scene& scene, bool moving);

}  // namespace murmur
