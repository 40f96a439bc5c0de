// Counts a boid into its bin. One atomic gives both the bin's count and the boid's rank in it.
#include "sim/state.glsl"

layout(binding = 2, std430) writeonly buffer Ranks { uint ranks[]; };
layout(binding = 3, std430) buffer Counts { uint counts[]; };
// The group counts of the two crowd passes. Their last axis is 0 until a cell may be crowded.
layout(binding = 4, std430) buffer CrowdGroups { uint crowdGroups[6]; };

void countBoid(int slot, Position position) {
    uint rank = atomicAdd(counts[binOf(position)], 1U);
    ranks[slot] = rank;
    // A cell over the limit has at least one column over its share of it.
    if (int(rank) == constants.crowdLimit >> uint(constants.columnShift)) {
        crowdGroups[2] = 1U;
        crowdGroups[5] = 1U;
    }
}
