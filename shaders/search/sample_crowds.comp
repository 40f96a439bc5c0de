// Ranks the boids of a tier's crowded cells again. A sample stays in its own bins, and the rest go to the next tier.
#include "sim/state.glsl"

layout(binding = CROWDS_UNIT) uniform usamplerBuffer crowds;
layout(binding = RANKS_BLOCK, std430) buffer Ranks { uint ranks[]; };
layout(binding = COUNTS_BLOCK, std430) buffer Counts { uint counts[]; };

uniform int tier;

void main() {
    int slot = threadIndex();
    if (slot >= boidCount) return;
    uint sampleInfo = ranks[slot] >> SAMPLE_INFO_BIT;
    if (tierOf(sampleInfo) != tier) return;
    Boid boid = boidAt(slot);
    int index = tier * search.speciesGroups + speciesGroupOf(boid.tag);
    Grid grid = search.grids[index];
    int bin = binIn(grid, boid.position);
    int crowd = int(texelFetch(crowds, bin).x);
    if (crowd <= grid.crowdLimit) return;
    sampleInfo = sampleInfoInCrowd(grid, tier, boid.tag, sampleInfo, crowd);
    if (tierOf(sampleInfo) != tier) bin = binIn(search.grids[index + search.speciesGroups], boid.position);
    ranks[slot] = (atomicAdd(counts[bin], 1U) & INDEX_MASK) | sampleInfo << SAMPLE_INFO_BIT;
}
