#pragma once

#include "sim/step_inputs.h"

namespace murmur {

constexpr int kMostCells = 1 << 22;
constexpr int kMostCellsAcross = 1 << 15;

/// Fills in the search grid. The cells that count crowds follow from the scene alone: as many as fit at the
/// boids' reach, made coarser until there are at most `mostCells`. Their finer columns are only a matter of
/// speed.
void layOutGrid(const Scene& scene, StepConstants& constants, int mostCells = kMostCells);

}  // namespace murmur
