#pragma once

#include <cmath>
#include <vector>

#include "scene/value.h"

namespace murmur {

/// A Euclidean space that may be periodic, meaning that its opposite faces are joined.
struct Space {
    int dimensions = 2;
    Point period{};  ///< The size of a world that wraps, or zeros.

    [[nodiscard]] bool wraps() const { return period[0] > 0; }

    /// Returns the shortest offset between two points, which may cross a wrapped edge.
    [[nodiscard]] Point offset(const Point& from, const Point& to) const {
        Point way{to[0] - from[0], to[1] - from[1], to[2] - from[2]};
        for (int axis = 0; wraps() && axis < dimensions; ++axis)
            way[axis] -= period[axis] * std::floor(way[axis] / period[axis] + 0.5);
        return way;
    }
};

/// Real or simulated animals at one moment, in order of id.
struct Animals {
    Space space;
    std::vector<Point> positions;
    std::vector<Point> velocities;  ///< Empty if they are not known.

    [[nodiscard]] std::size_t count() const { return positions.size(); }

    [[nodiscard]] Animals only(const std::vector<std::uint32_t>& indices) const {
        Animals chosen{space, {}, {}};
        for (const std::uint32_t index : indices) {
            chosen.positions.push_back(positions[index]);
            if (!velocities.empty()) chosen.velocities.push_back(velocities[index]);
        }
        return chosen;
    }
};

}  // namespace murmur
