#pragma once

#include "sim/mesh_distances.h"
#include "sim/world.h"

namespace murmur {

/// Any obstacle, as rules/moving_obstacles.glsl has it.
struct RoundedBox {
    Point center;
    Point half;
    double radius = 0;
    double cosine = 1;  ///< Of its turn from the x axis toward the last.
    double sine = 0;
};

/// One [[obstacle]] as a shape.
class Obstacle {
public:
    Obstacle(const Settings& keys, const Scene& scene);

    /// In world units; negative inside. Until a mesh has been measured, it is that to the box round it.
    [[nodiscard]] double distanceTo(const Point& place) const;
    [[nodiscard]] const Point& center() const { return center_; }
    /// Half the sides of a box round it. An upright wall's height is infinite.
    [[nodiscard]] Point halfExtent() const;

    [[nodiscard]] RoundedBox asRoundedBox(const World& world) const;
    [[nodiscard]] bool slants() const { return shape_ == Shape::Wall; }

    [[nodiscard]] bool isHidden() const { return isHidden_; }
    [[nodiscard]] const std::optional<PlacedMesh>& mesh() const { return mesh_; }

    /// Makes a mesh's table of distances, to suit a field with cells of this side, or takes that of an equal
    /// one.
    void measureMesh(double fieldCell, std::span<const Obstacle> known);
    /// The same, but for that table.
    [[nodiscard]] Obstacle unmeasured() const;

    bool operator==(const Obstacle& other) const {
        const auto keys = [](const Obstacle& of) {
            return std::tie(of.shape_, of.dimensions_, of.center_, of.half_, of.radius_, of.mesh_);
        };
        return keys(*this) == keys(other);
    }

private:
    enum class Shape { Ball, Box, Wall };

    Shape shape_ = Shape::Ball;
    int dimensions_;
    Point center_;
    Point half_{};  ///< Half a box's sides, or half the line along a wall.
    double radius_;
    bool isHidden_;
    std::optional<PlacedMesh> mesh_;
    std::shared_ptr<const MeshDistances> meshDistances_;
};

/// Those that are moving, or else those that are not.
std::vector<Obstacle> obstaclesOf(const Scene& scene, bool moving);

}  // namespace murmur
