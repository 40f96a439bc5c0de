// Copies each boid to its slot in the flock that is sorted by bin.
#include "search/findings.glsl"
#include "sim/state.glsl"

layout(binding = RANKS_UNIT) uniform usamplerBuffer ranks;
layout(binding = BIN_STARTS_UNIT) uniform usamplerBuffer binStarts;
layout(binding = TAGS_BLOCK, std430) writeonly buffer TagsOut { uint tagsOut[]; };
layout(binding = SAMPLE_INFO_BLOCK, std430) writeonly buffer SampleInfos { uint sampleInfos[]; };

uniform int groupsAcross;  // in one batch of the step
uniform int groupsDown;

void readyForStep() {
    laterTiers = laterTiersFound;
    crowdedGroups = uint[3](uint(groupsAcross), uint(groupsDown), min(laterTiersFound, 1U));
    hasSampled |= samples;
    samples = 0U;
    hasFullBin = 0U;
}

void main() {
    int slot = threadIndex();
    if (slot >= boidCount) return;
    Boid boid = boidAt(slot);
    uvec2 rank = texelFetch(ranks, slot).xy;
    int sorted = int((texelFetch(binStarts, int(rank.y)).x & SLOT_MASK) + (rank.x & INDEX_MASK));
    storeBoid(sorted, boid);
    tagsOut[sorted] = boid.tag;
    if (texelFetch(findingWords, 0).x != 0U) sampleInfos[sorted] = rank.x >> SAMPLE_INFO_BIT;
    if (slot == 0) readyForStep();
}
