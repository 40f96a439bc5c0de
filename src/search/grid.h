#pragma once

// The shape of one grid: its cells, and the table of bins that they are counted in.

#include "scene/glsl_types.h"
#include "scene/scene.h"

namespace murmur {

constexpr int kMostCells = 1 << 22;

/// How many there are across the box, on each axis.
using Cells = std::array<int, 3>;

double countOf(const Cells& cells);

/// As many as fit when each is wider than `reach`, made coarser until there are at most `mostCells`. A boid
/// with that reach finds all its neighbours in the cells that touch its own.
Cells cellsCovering(const Scene& scene, double reach, double mostCells);
/// As many as fit when each is `range` wide, however many that is.
Cells cellsAcross(const Scene& scene, double range);

/// With a bin for each column of each cell. It has more columns where there are more `boids`.
Grid wholeGrid(const Scene& scene, Cells cells, double boids);
/// Folded into at most `mostBins`, which is a power of two, if it would have more.
Grid foldedGrid(const Scene& scene, Cells cells, int mostBins);

}  // namespace murmur
