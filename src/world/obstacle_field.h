#pragma once

#include "base/messages.h"
#include "world/obstacle.h"

namespace murmur {

struct Terrain;

struct FieldRecipe {
    World world;
    std::vector<Obstacle> obstacles;
    SharedAttachment image;
    bool invert = false;
    std::shared_ptr<const Terrain> ground;  ///< Null unless 3D ground has a height.
    double groundHeight = 0;
    bool extendsImage = true;  ///< The walls at the image's border extend through the margin of soft edges.
    bool isUnbounded = false;  ///< No distance is clamped, because a rule reads them with wall().

    static FieldRecipe of(const Scene& scene, const std::shared_ptr<const Terrain>& terrain);
    bool operator==(const FieldRecipe&) const = default;
};

/// A uniform grid over all the space that boids can reach.
struct FieldLayout : CellGrid {
    World world;
    Point low{};
    Point cell{};     ///< A cell's sides.
    double band = 0;  ///< Stored distances are clamped to this.

    explicit FieldLayout(const World& of, bool isUnbounded = false);
    /// Returns the clearance that boids keep from obstacles, in world units.
    [[nodiscard]] float skin() const;
    void describe(StepConstants& constants) const;
    [[nodiscard]] double middle(int at, int axis) const { return low[axis] + (at + 0.5) * cell[axis]; }
    /// Returns the adjacent cell along an axis. At an edge it wraps, or returns `at` if the world does not.
    [[nodiscard]] Cell beside(Cell at, int axis, int way) const {
        const int next = at[axis] + way;
        if (next >= 0 && next < size[axis]) {
            at[axis] = next;
        } else if (world.wraps()) {
            at[axis] = next < 0 ? size[axis] - 1 : 0;
        }
        return at;
    }
};

/// A box of cells, from `low` up to but not including `end` on each axis.
struct Block {
    std::array<int, 3> low;
    std::array<int, 3> end;

    [[nodiscard]] int side(int axis) const { return end[axis] - low[axis]; }
    [[nodiscard]] int cells() const { return side(0) * side(1) * side(2); }
    [[nodiscard]] bool overlaps(const Block& other) const {
        const auto along = [&](int axis) {
            return low[axis] < other.end[axis] && other.low[axis] < end[axis];
        };
        return along(0) && along(1) && along(2);
    }

    template <class Visit>
    void forEachCell(const Visit& visit) const {
        for (int z = low[2]; z < end[2]; ++z) {
            for (int y = low[1]; y < end[1]; ++y) {
                for (int x = low[0]; x < end[0]; ++x) visit(std::array{x, y, z});
            }
        }
    }
};

/// Holds each cell's distance to the nearest obstacle, as shaders/common/obstacles.glsl reads it.
struct ObstacleField {
    FieldRecipe recipe;
    FieldLayout layout;
    std::vector<float> distances;  ///< Measured from each cell's centre.
    /// Holds the distances to the image's walls alone, or null if there is no image.
    std::shared_ptr<const std::vector<float>> wallDistances;
    std::vector<std::uint32_t> words;  ///< Two words per cell, which make up a FieldCell.
    float skin;

    /// Reuses the parts of `earlier` that are far from every changed obstacle. Throws InputError if the
    /// obstacles leave no room for boids.
    ObstacleField(FieldRecipe from, const ObstacleField* earlier, const Progress& progress);
};

}  // namespace murmur
