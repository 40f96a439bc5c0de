// Gives each cell the colour that a user's rule returns for it, with 16 bits for each channel.
#include "cells/cell_function.glsl"

layout(binding = RESULT_BLOCK, std430) writeonly buffer Paints { uvec2 paints[]; };

void main() {
    int cell = threadInBatch();
    if (cell >= countCells()) return;
    vec4 color = resultFor(cell);
    paints[cell] = uvec2(packUnorm2x16(color.rg), packUnorm2x16(color.ba));
}
