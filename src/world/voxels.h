#pragma once

#include <span>

#include "scene/value.h"

namespace murmur {

struct CellGrid {
    using Cell = std::array<int, 3>;

    Cell size{1, 1, 1};

    [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(size[0]) * size[1] * size[2]; }
    [[nodiscard]] std::size_t index(const Cell& at) const {
        return (static_cast<std::size_t>(at[2]) * size[1] + at[1]) * size[0] + at[0];
    }
    [[nodiscard]] Cell cellAt(std::size_t index) const {
        const auto flat = static_cast<int>(index);
        return {flat % size[0], flat / size[0] % size[1], flat / size[0] / size[1]};
    }
};

/// A voxelised solid in a box centred on the origin. It has one layer in 2D. Its border cells are empty.
struct Voxels : CellGrid {
    enum Filling : std::uint8_t { Empty, Surface, Inside };

    Point cell{1, 1, 1};  ///< A cell's sides.
    std::vector<Filling> fillings;

    Voxels(const Cell& counts, const Point& sides) : CellGrid{counts}, cell(sides), fillings(cells()) {}

    /// Returns the adjacent cell along an axis, or `at` itself at the border.
    [[nodiscard]] Cell beside(Cell at, int axis, int way) const {
        at[axis] = std::clamp(at[axis] + way, 0, size[axis] - 1);
        return at;
    }
    /// Returns a point's coordinate, measured in cells from the grid's low corner.
    [[nodiscard]] double placeOf(const Point& point, int axis) const {
        return point[axis] / cell[axis] + size[axis] / 2.0;
    }

    /// Flood-fills from `start` through cell faces. `take(index)` must accept each cell at most once.
    template <class Take>
    void flood(std::size_t start, const Take& take) const {
        if (!take(start)) return;
        for (std::vector<Cell> front = {cellAt(start)}; !front.empty();) {
            const Cell from = front.back();
            front.pop_back();
            for (int side = 0; side < 6; ++side) {
                const Cell next = beside(from, side / 2, side % 2 == 0 ? -1 : 1);
                if (take(index(next))) front.push_back(next);
            }
        }
    }
};

/// Voxelises triangles that lie within `half` of the origin. The cubic cells that they touch are the surface.
/// In 3D, whatever the surface encloses is inside, so a mesh with a hole wider than a cell is hollow.
Voxels voxelsOf(std::span<const Point> corners, const Point& half, int dimensions, double cellSide);

/// Returns the distance from each cell's centre to that of the nearest filled cell. For a filled cell, it is
/// the negated distance to the nearest empty one.
std::vector<float> signedDistancesIn(const Voxels& voxels);

}  // namespace murmur
