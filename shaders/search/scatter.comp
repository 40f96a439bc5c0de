// Copies each boid to its slot in the flock that is sorted by bin.
#include "sim/state.glsl"

layout(binding = RANKS_UNIT) uniform usamplerBuffer ranks;
layout(binding = BIN_STARTS_UNIT) uniform usamplerBuffer binStarts;
layout(binding = TAGS_BLOCK, std430) writeonly buffer TagsOut { uint tagsOut[]; };
layout(binding = SAMPLE_INFO_BLOCK, std430) writeonly buffer SampleInfos { uint sampleInfos[]; };

void main() {
    int slot = threadIndex();
    if (slot >= boidCount) return;
    Boid boid = boidAt(slot);
    uint rank = texelFetch(ranks, slot).x;
    int bin = binIn(search.grids[gridOf(boid.tag, rank >> SAMPLE_INFO_BIT)], boid.position);
    int sorted = int((texelFetch(binStarts, bin).x & SLOT_MASK) + (rank & INDEX_MASK));
    storeBoid(sorted, boid);
    tagsOut[sorted] = boid.tag;
    if (HAS(FEATURE_CROWDS)) sampleInfos[sorted] = rank >> SAMPLE_INFO_BIT;
}
