// Copies each boid to its slot in the flock that is sorted by bin.
#include "search/findings.glsl"
#include "sim/state.glsl"

layout(binding = RANKS_UNIT) uniform usamplerBuffer /* of uvec2 */ ranks;
layout(binding = BIN_STARTS_UNIT) uniform usamplerBuffer binStarts;
layout(binding = TAGS_BLOCK, std430) writeonly buffer TagsOut { uint tagsOut[]; };
layout(binding = SAMPLE_INFO_BLOCK, std430) writeonly buffer SampleInfos { uint sampleInfos[]; };

void main() {
    int slot = threadIndex();
    if (slot >= boidCount) return;
    Boid boid = boidAt(slot);
    uvec2 rank = texelFetch(ranks, slot).xy;
    int sorted = int((texelFetch(binStarts, int(rank.y)).x & SLOT_MASK) + (rank.x & INDEX_MASK));
    storeBoid(sorted, boid);
    tagsOut[sorted] = boid.tag;
    if (countLaterTiers() > 0) sampleInfos[sorted] = rank.x >> SAMPLE_INFO_BIT;
}
