// Counts a boid into its bin. One atomic gives both the bin's count and the boid's rank in it.
#include "search/dispatches.glsl"
#include "sim/state.glsl"

layout(binding = RANKS_BLOCK, std430) writeonly buffer Ranks { uint ranks[]; };
layout(binding = COUNTS_BLOCK, std430) buffer Counts { uint counts[]; };

void countBoid(int slot, Boid boid) {
    Grid grid = search.grids[speciesGroupOf(boid.tag)];
    uint rank = atomicAdd(counts[binIn(grid, boid.position)], 1U);
    ranks[slot] = rank;
    // A crowded cell has at least one column that exceeds its share of the limit, so this rank triggers the check.
    if (int(rank) == min(grid.denseAbove, CROWD_REPORT_THRESHOLD) >> uint(grid.columnShift)) dispatches[DISPATCH_FIND].z = 1U;
}
