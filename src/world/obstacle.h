#pragma once

#include "world/mesh_distances.h"
#include "world/world.h"

namespace murmur {

/// Any obstacle, as common/moving_obstacles.glsl has it.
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
    /// Half the sides of a box round it. They are infinite along an upright wall's height, and toward a soft
    /// face that it reaches.
    [[nodiscard]] Point halfExtent() const;

    [[nodiscard]] RoundedBox asRoundedBox(const World& world) const;
    [[nodiscard]] bool slants() const { return shape_ == Shape::Wall; }
    [[nodiscard]] bool isBall() const { return shape_ == Shape::Ball; }
    /// A bit for the low and the high face of each axis. A wall or box goes on straight out from such a face,
    /// so that no boid gets round it through the margin.
    [[nodiscard]] std::uint32_t softFacesReached() const;

    [[nodiscard]] bool isHidden() const { return isHidden_; }
    [[nodiscard]] const std::optional<PlacedMesh>& mesh() const { return mesh_; }

    /// Makes a mesh's table of distances, to suit a field with cells of this side, or takes that of an equal
    /// one.
    void measureMesh(double fieldCell, std::span<const Obstacle> known);
    /// The same, but for that table.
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
    /// Where the soft faces that it reaches are.
    Point lowFaces_{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    Point highFaces_{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    std::optional<PlacedMesh> mesh_;
    std::shared_ptr<const MeshDistances> meshDistances_;
};

/// Those that are moving, or else those that are not.
std::vector<Obstacle> obstaclesOf(const Scene& scene, bool moving);

}  // namespace murmur
