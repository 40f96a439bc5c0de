// Ranks the boids of a tier's crowded cells again: a sample in their own bins, and the rest in the next tier.
#include "sim/state.glsl"

layout(binding = CROWDS_UNIT) uniform usamplerBuffer crowds;
layout(binding = RANKS_BLOCK, std430) buffer Ranks { uint ranks[]; };
layout(binding = COUNTS_BLOCK, std430) buffer Counts { uint counts[]; };

uniform int tier;

void main() {
    int slot = threadIndex();
    if (slot >= constants.count) return;
    uint standing = ranks[slot] >> STANDING_BIT;
    if (tierOf(standing) != tier) return;
    Boid boid = boidAt(slot);
    int index = tier * search.kins + kinOf(boid.tag);
    Grid grid = search.grids[index];
    int bin = binIn(grid, boid.position);
    int crowd = int(texelFetch(crowds, bin).x);
    if (crowd <= grid.crowdLimit) return;
    standing = standingInCrowd(grid, tier, boid.tag, standing, crowd);
    if (tierOf(standing) != tier) bin = binIn(search.grids[index + search.kins], boid.position);
    ranks[slot] = (atomicAdd(counts[bin], 1U) & ID_MASK) | standing << STANDING_BIT;
}
