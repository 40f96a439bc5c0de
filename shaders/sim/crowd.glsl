// How many boids are in a position's cell, while the counts are those of the present flock.
#include "sim/state.glsl"

layout(binding = COUNTS_UNIT) uniform usamplerBuffer counts;

int crowdAround(Position position) {
    if (HAS_NEIGHBORS == 0) return 0;
    int bin = binOf(position);
    int columnsEach = constants.gridSize.w;
    // A cell is 1, 2 or 4 columns, so it lies within one texel of counts.
    uvec4 four = texelFetch(counts, bin >> 2U);
    int toCellStart = -columnsEach;  // as a mask, it rounds a column down to its cell's first
    bvec4 sameCell = equal(ivec4(0, 1, 2, 3) & toCellStart, ivec4(bin & 3 & toCellStart));
    uvec4 inCell = four * uvec4(sameCell);
    return int(inCell.x + inCell.y + inCell.z + inCell.w);
}
