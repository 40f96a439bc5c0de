// Counts a boid into its bin. One atomic gives both the bin's count and the boid's rank in it.
#include "sim/state.glsl"

layout(binding = RANKS_BLOCK, std430) writeonly buffer Ranks { uint ranks[]; };
layout(binding = COUNTS_BLOCK, std430) buffer Counts { uint counts[]; };
// The group counts of the two crowd passes. Their last axis is 0 until a cell may be crowded.
layout(binding = CROWD_GROUPS_BLOCK, std430) buffer CrowdGroups {
    uint findGroups[3];
    uint sampleGroups[3];
};

void countBoid(int slot, Position position) {
    uint rank = atomicAdd(counts[binOf(position)], 1U);
    ranks[slot] = rank;
    // A cell over the limit has at least one column over its part of it.
    if (int(rank) == constants.crowdLimit >> uint(constants.columnShift)) {
        findGroups[2] = 1U;
        sampleGroups[2] = 1U;
    }
}
