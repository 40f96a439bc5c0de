// Ranks the boids of crowded cells again: the sample in their own bins, the rest in hidden ones.
#include "sim/state.glsl"

layout(binding = CROWDS_UNIT) uniform usamplerBuffer crowds;
layout(binding = RANKS_BLOCK, std430) writeonly buffer Ranks { uint ranks[]; };
layout(binding = COUNTS_BLOCK, std430) buffer Counts { uint counts[]; };

void main() {
    int slot = threadIndex();
    if (slot >= constants.count) return;
    Boid boid = boidAt(slot);
    int bin = binOf(boid.position);
    int crowd = int(texelFetch(crowds, bin >> uint(constants.columnShift)).x);
    if (crowd <= constants.crowdLimit) return;
    bool sampled = isSampled(boid.tag, crowd);
    ranks[slot] = atomicAdd(counts[sampled ? bin : hiddenBinOf(bin)], 1U) | (sampled ? 0U : HIDDEN_RANK);
}
