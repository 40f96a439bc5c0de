#pragma once

#include "world/terrain.h"

namespace murmur {

struct Plane {
    int width = 0;
    int height = 0;
    std::vector<float> values;

    Plane() = default;
    Plane(int columns, int rows)
        : width(columns), height(rows), values(static_cast<std::size_t>(columns) * rows) {}
    float& at(int x, int y) { return values[static_cast<std::size_t>(y) * width + x]; }
    [[nodiscard]] const float& at(int x, int y) const {
        return values[static_cast<std::size_t>(y) * width + x];
    }
    /// Rescales the values to span 0 to 65535.
    void stretch();
};

/// The height map has room for this many hills along an axis.
constexpr double kMaxNoiseCycles = 512;

/// Returns Perlin gradient noise from edge to edge of the world, rescaled to span 0 to 65535.
Plane noiseHeights(const TerrainRecipe& recipe);

}  // namespace murmur
