// Copies each boid to its place in the order of bins.
#include "sim/storing.glsl"

layout(binding = RANKS_UNIT) uniform usamplerBuffer ranks;
layout(binding = BIN_STARTS_UNIT) uniform usamplerBuffer binStarts;
layout(binding = TAGS_BLOCK, std430) writeonly buffer TagsOut { uint tagsOut[]; };

void main() {
    int slot = threadIndex();
    if (slot >= constants.count) return;
    Boid boid = boidAt(slot);
    uint rank = texelFetch(ranks, slot).x;
    int bin = binOf(boid.position);
    int sorted = int(texelFetch(binStarts, rank < HIDDEN_RANK ? bin : hiddenBinOf(bin)).x + (rank & ~HIDDEN_RANK));
    storeBoid(sorted, boid);
    tagsOut[sorted] = boid.tag;
}
