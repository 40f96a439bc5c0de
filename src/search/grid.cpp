#include "search/grid.h"

#include <bit>
#include <cmath>

namespace murmur {
namespace {

/// A fraction of the box that covers the rounding of a float position.
constexpr double kRoundingSlack = 0x1p-20;
constexpr int kMaxCellsAcross = 1 << 15;
/// A float can tell this many cells apart, with room for two columns in each.
constexpr int kMaxFineCellsAcross = 1 << 19;

/// Narrow columns let a search skip the corners of its cells, but each one must be scanned, so a bin holds
/// about one boid.
int columnShiftFor(double boids, double cells) {
    int shift = boids >= cells ? 1 : 0;
    while (1 << shift < kMaxColumnsInCell && boids >= 1.5 * cells * (1 << shift)) ++shift;
    while (cells * (1 << shift) > 2.0 * kMaxCells) --shift;
    return shift;
}

Grid gridOf(const Scene& scene, const CellCounts& cells, int columnShift) {
    Grid grid{};
    grid.size = {cells[0] << columnShift, cells[1], cells[2], 0};
    grid.columnShift = columnShift;
    for (int axis = 0; axis < scene.dimensions(); ++axis) {
        grid.binsPerUnit[axis] = static_cast<float>(grid.size[axis] / scene.size()[axis]);
        grid.binsPerLevel[axis] = static_cast<float>(grid.size[axis]) * TWO_TO_THE_MINUS_29;
        grid.columnsPerBin[axis] = grid.binsPerUnit[0] / grid.binsPerUnit[axis];
        grid.slack[axis] = static_cast<float>(grid.size[axis]) * BOX_SLACK;
    }
    grid.tableColumns = grid.size[0];
    grid.rowMask = -1;
    grid.layerStride = grid.size[1];
    return grid;
}

Grid unfoldedGrid(const Scene& scene, const CellCounts& cells, int columnShift) {
    Grid grid = gridOf(scene, cells, columnShift);
    grid.bins = grid.size[0] * grid.size[1] * grid.size[2];
    return grid;
}

}  // namespace

double countOf(const CellCounts& cells) {
    return static_cast<double>(cells[0]) * cells[1] * cells[2];
}

CellCounts cellsCovering(const Scene& scene, double reach, double mostCells) {
    CellCounts cells{1, 1, 1};
    double width = std::max(reach, 1e-7);
    do {
        for (int axis = 0; axis < scene.dimensions(); ++axis) {
            const double boxes = width / scene.size()[axis] * (1 + kRoundingSlack) + kRoundingSlack;
            cells[axis] = static_cast<int>(std::clamp<double>(std::floor(1 / boxes), 1, kMaxCellsAcross));
            // With two cells round a loop, the one on the left is also the one on the right.
            if (scene.edges() == Edges::Wrap && cells[axis] == 2) cells[axis] = 1;
        }
        width *= 1.0625;
    } while (countOf(cells) > mostCells);
    return cells;
}

CellCounts cellsAcross(const Scene& scene, double range) {
    CellCounts cells{1, 1, 1};
    for (int axis = 0; axis < scene.dimensions(); ++axis) {
        const double fit = std::floor(scene.size()[axis] / std::max(range, 1e-12));
        cells[axis] = static_cast<int>(std::clamp<double>(fit, 1, kMaxFineCellsAcross));
    }
    return cells;
}

Grid wholeGrid(const Scene& scene, CellCounts cells, double boids) {
    Grid grid = unfoldedGrid(scene, cells, cells[0] == 1 ? 0 : columnShiftFor(boids, countOf(cells)));
    grid.spacing = static_cast<float>(scene.size()[0] * cells[1] * cells[2] / std::max(boids, 1.0));
    return grid;
}

Grid foldedGrid(const Scene& scene, CellCounts cells, int mostBins) {
    constexpr int kColumnShift = 1;
    const auto mostCells = static_cast<unsigned>(mostBins >> kColumnShift);
    if (countOf(cells) <= mostCells) return unfoldedGrid(scene, cells, kColumnShift);

    // The table is about as wide as it is high and deep, and a whole number of them span the box.
    const int widest = std::max(32, 1 << (static_cast<int>(std::bit_width(mostCells)) / scene.dimensions()));
    const int folds = (cells[0] + widest - 1) / widest;
    const int width = cells[0] / folds;
    cells[0] = width * folds;
    const auto rows = static_cast<int>(std::bit_floor(mostCells / width));

    Grid grid = gridOf(scene, cells, kColumnShift);
    grid.tableColumns = width << kColumnShift;
    grid.perTableColumn = 1 / static_cast<float>(grid.tableColumns);
    grid.rowMask = rows - 1;
    // The golden ratio keeps near layers far apart in the table, whatever the flock's shape.
    grid.layerStride = static_cast<int>(0.381966 * rows) | 1;
    grid.bins = grid.tableColumns * rows;
    return grid;
}

}  // namespace murmur
