// Runs a rule's update() on each cell. It reads one buffer and writes another, so no cell sees one that has changed.
#include "cells/cell_function.glsl"

layout(binding = CELLS_BLOCK, std430) writeonly buffer CellsOut { float cellsOut[]; };

void main() {
    int cell = threadInBatch();
    if (cell >= countCells()) return;
    vec4 fields = resultFor(cell);
    for (int field = 0; field < CELL_FIELDS; ++field) cellsOut[cell + field * constants.cellStride] = fields[field];
}
