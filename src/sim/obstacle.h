#pragma once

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

    /// In world units; negative inside.
    [[nodiscard]] double distanceTo(const Point& place) const;
    [[nodiscard]] const Point& center() const { return center_; }
    /// Half the sides of a box round it. An upright wall's height is infinite.
    [[nodiscard]] Point halfExtent() const;

    [[nodiscard]] RoundedBox asRoundedBox(const World& world) const;
    [[nodiscard]] bool slants() const { return shape_ == Shape::Wall; }

    bool operator==(const Obstacle&) const = default;

private:
    enum class Shape { Ball, Box, Wall };

    Shape shape_ = Shape::Ball;
    int dimensions_;
    Point center_;
    Point half_{};  ///< Half a box's sides, or half the line along a wall.
    double radius_;
};

/// Those that are moving, or else those that are not.
std::vector<Obstacle> obstaclesOf(const Scene& scene, bool moving);

}  // namespace murmur
