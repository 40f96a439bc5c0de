#pragma once

#include <span>

#include "scene/value.h"

namespace murmur {

/// A solid as cells in a box round the origin; in 2D, one layer of them. Those on the box's faces are empty.
struct Voxels {
    using Cell = std::array<int, 3>;
    enum Filling : std::uint8_t { Empty, Surface, Inside };

    Cell size{1, 1, 1};
    Point cell{1, 1, 1};  ///< A cell's sides.
    std::vector<Filling> fillings;

    Voxels(const Cell& cells, const Point& sides)
        : size(cells), cell(sides), fillings(static_cast<std::size_t>(cells[0]) * cells[1] * cells[2]) {}

    [[nodiscard]] std::size_t index(const Cell& at) const {
        return (static_cast<std::size_t>(at[2]) * size[1] + at[1]) * size[0] + at[0];
    }
    [[nodiscard]] Cell cellAt(std::size_t index) const {
        const auto flat = static_cast<int>(index);
        return {flat % size[0], flat / size[0] % size[1], flat / size[0] / size[1]};
    }
    /// The next cell along an axis, or the same one at a face.
    [[nodiscard]] Cell beside(Cell at, int axis, int way) const {
        at[axis] = std::clamp(at[axis] + way, 0, size[axis] - 1);
        return at;
    }
    /// In cells from the low corner.
    [[nodiscard]] double placeOf(const Point& point, int axis) const {
        return point[axis] / cell[axis] + size[axis] / 2.0;
    }

    /// Spreads from `start` through faces, to each cell whose index `take` accepts. It must accept each once.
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

/// Cubic cells round triangles that lie within `half` of the origin. Those that they touch are the surface.
/// In 3D, all that this cuts off from the outside is inside, so a mesh with a hole wider than a cell is
/// hollow.
Voxels voxelsOf(std::span<const Point> corners, const Point& half, int dimensions, double cellSide);

/// From each cell's middle to that of the nearest filled one; in a filled one, minus that to the nearest
/// empty one.
std::vector<float> signedDistancesIn(const Voxels& voxels);

}  // namespace murmur
