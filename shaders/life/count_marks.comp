// Counts the deaths and births in each word of marks, for a prefix sum.
#include "sim/act_records.glsl"

layout(binding = ACTS_UNIT) uniform usamplerBuffer records;
layout(binding = COUNTS_BLOCK, std430) writeonly buffer Counts { uint counts[]; };

void main() {
    int word = threadIndex();
    if (word < wordOfMark(firstIdRank == 0 ? 2 : 3, 0)) counts[word] = uint(bitCount(int(texelFetch(records, firstMark() + word).x)));
}
