#pragma once

// The layout of one grid: its cells, and the table of bins that boids are counted in.

#include "scene/glsl_types.h"
#include "scene/scene.h"

namespace murmur {

constexpr int kMaxCells = 1 << 22;
constexpr int kMaxColumnsInCell = 16;

/// The number of cells across the box on each axis.
using CellCounts = std::array<int, 3>;

double countOf(const CellCounts& cells);

/// Returns as many cells wider than `reach` as fit, coarsened until there are at most `mostCells`. A boid
/// with that reach finds all its neighbours in the cells that touch its own.
CellCounts cellsCovering(const Scene& scene, double reach, double mostCells);
/// Returns as many cells of width `range` as fit, with no limit on their total.
CellCounts cellsAcross(const Scene& scene, double range);

/// Makes an unfolded grid, with a bin for each column of each cell. More `boids` give it more columns.
Grid wholeGrid(const Scene& scene, CellCounts cells, double boids);
/// Makes a grid that is folded, if necessary, into at most `mostBins`, which must be a power of two.
Grid foldedGrid(const Scene& scene, CellCounts cells, int mostBins);

}  // namespace murmur
