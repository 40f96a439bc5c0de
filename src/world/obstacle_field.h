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
    bool extendsImage = true;  ///< The walls at its border go on through the margin of soft edges.

    static FieldRecipe of(const Scene& scene, const std::shared_ptr<const Terrain>& terrain);
    bool operator==(const FieldRecipe&) const = default;
};

/// Equal cells over all the space that boids can reach.
struct FieldLayout {
    World world;
    std::array<int, 3> size{1, 1, 1};
    Point low{};
    Point cell{};     ///< A cell's sides.
    double band = 0;  ///< Greater distances are stored as this.

    explicit FieldLayout(const World& of);
    /// Boids keep this far from obstacles, in world units.
    [[nodiscard]] float skin() const;
    void describe(StepConstants& constants) const;
    [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(size[0]) * size[1] * size[2]; }
    [[nodiscard]] std::size_t index(const std::array<int, 3>& at) const {
        return (static_cast<std::size_t>(at[2]) * size[1] + at[1]) * size[0] + at[0];
    }
    [[nodiscard]] std::array<int, 3> cellAt(std::size_t index) const {
        const auto flat = static_cast<int>(index);
        return {flat % size[0], flat / size[0] % size[1], flat / size[0] / size[1]};
    }
    [[nodiscard]] double middle(int at, int axis) const { return low[axis] + (at + 0.5) * cell[axis]; }
    /// The next cell along an axis: round a wrapped edge, or the same cell at a wall.
    [[nodiscard]] std::array<int, 3> beside(std::array<int, 3> at, int axis, int way) const {
        const int next = at[axis] + way;
        if (next >= 0 && next < size[axis]) {
            at[axis] = next;
        } else if (world.wraps()) {
            at[axis] = next < 0 ? size[axis] - 1 : 0;
        }
        return at;
    }
};

/// The cells from `low` up to `end` on each axis.
struct Block {
    std::array<int, 3> low;
    std::array<int, 3> end;

    [[nodiscard]] int side(int axis) const { return end[axis] - low[axis]; }
    [[nodiscard]] int cells() const { return side(0) * side(1) * side(2); }

    template <class Visit>
    void forEachCell(const Visit& visit) const {
        for (int z = low[2]; z < end[2]; ++z) {
            for (int y = low[1]; y < end[1]; ++y) {
                for (int x = low[0]; x < end[0]; ++x) visit(std::array{x, y, z});
            }
        }
    }
};

/// The distance to the nearest obstacle from each cell, in the form that common/obstacles.glsl reads.
struct ObstacleField {
    FieldRecipe recipe;
    FieldLayout layout;
    std::vector<float> distances;  ///< From each cell's middle.
    /// The same for the image's walls alone; null without an image.
    std::shared_ptr<const std::vector<float>> wallDistances;
    std::vector<std::uint32_t> words;  ///< Two a cell: a FieldCell.
    float skin;

    /// From `earlier` it takes all that is far from any obstacle that has changed. Throws InputError if no
    /// room is left.
    ObstacleField(FieldRecipe from, const ObstacleField* earlier, const Progress& progress);
};

}  // namespace murmur
