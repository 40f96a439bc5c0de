// Counts a boid into its bin. One atomic gives both the bin's count and the boid's rank in it.
#include "search/findings.glsl"
#include "sim/state.glsl"

#if !HAS_ACTS
layout(binding = RANKS_BLOCK, std430) writeonly buffer Ranks { uvec2 ranks[]; };  // a rank word, and its bin
layout(binding = COUNTS_BLOCK, std430) buffer Counts { uint counts[]; };

void countBoid(int slot, Boid boid) {
    Grid grid = search.grids[speciesGroupOf(boid.tag)];
    int bin = binIn(grid, boid.position);
    uint rank = atomicAdd(counts[bin], 1U);
    ranks[slot] = uvec2(rank, bin);
    // A crowded cell has at least one column that exceeds its share of the limit.
    if (int(rank) == grid.crowdLimit >> grid.columnShift) hasFullBin = 1U;
}
#endif
