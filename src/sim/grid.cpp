#include "sim/grid.h"

#include <cmath>

namespace murmur {
namespace {

/// A fraction of the box that covers the rounding of a float position.
constexpr double kRoundingSlack = 0x1p-20;

/// A flock no larger than this, which cannot crowd, is quicker to search whole than to sort.
constexpr std::int64_t kSmallFlock = 128;

double product(const std::array<int, 3>& cells) {
    return static_cast<double>(cells[0]) * cells[1] * cells[2];
}

double reachInBoxes(double reach, double size) {
    return reach / size * (1 + kRoundingSlack) + kRoundingSlack;
}

/// Narrow columns let a search skip the corners of its cells, but each one must be scanned.
int columnShiftFor(double boids, double cells) {
    int shift = 0;
    if (boids >= cells) shift = 1;
    if (boids >= 3 * cells) shift = 2;
    while (cells * (1 << shift) > 2.0 * kMostCells) --shift;
    return shift;
}

std::array<int, 3> crowdCellsOf(const Scene& scene, int mostCells) {
    std::array<int, 3> cells{1, 1, 1};
    if (!scene.model().hasNeighbors()) return cells;
    double width = std::max(reachOf(scene), 1e-7);
    do {
        for (int axis = 0; axis < scene.dimensions(); ++axis) {
            const double fit = std::floor(1 / reachInBoxes(width, scene.size()[axis]));
            cells[axis] = static_cast<int>(std::clamp<double>(fit, 1, kMostCellsAcross));
            // With two cells round a loop, the one on the left is also the one on the right.
            if (scene.edges() == Edges::Wrap && cells[axis] == 2) cells[axis] = 1;
        }
        width *= 1.0625;
    } while (product(cells) > mostCells);
    return cells;
}

}  // namespace

void layOutGrid(const Scene& scene, StepConstants& constants, int mostCells) {
    const bool small = scene.count() <= std::min(kSmallFlock, scene[key::flock_crowd_limit]);
    std::array<int, 3> cells = small ? std::array{1, 1, 1} : crowdCellsOf(scene, mostCells);
    for (int axis = 0; axis < scene.dimensions(); ++axis) {
        constants.gridWraps[axis] = static_cast<int>(scene.edges() == Edges::Wrap && cells[axis] > 1);
        // A lone cell is searched whole, and 1 covers it from anywhere inside.
        const double reach = reachInBoxes(reachOf(scene), scene.size()[axis]) * cells[axis];
        constants.reachInBins[axis] = cells[axis] == 1 ? 1 : static_cast<float>(reach);
    }
    constants.columnShift = cells[0] == 1 ? 0 : columnShiftFor(scene.count(), product(cells));
    cells[0] <<= constants.columnShift;
    constants.reachInBins[0] *= static_cast<float>(1 << constants.columnShift);
    constants.gridSize = {cells[0], cells[1], cells[2], 1 << constants.columnShift};
    constants.gridBins = static_cast<int>(product(cells));
}

}  // namespace murmur
