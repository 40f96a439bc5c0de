// Clears the bins' counts, four per thread. This is needed only before count.comp, because the scan also clears them.
#include "sim/threads.glsl"

layout(binding = COUNTS_BLOCK, std430) writeonly buffer Counts { uvec4 counts[]; };

uniform int fours;

void main() {
    if (threadIndex() < fours) counts[threadIndex()] = uvec4(0U);
}
