// Shared by the two passes of the prefix sum. A workgroup takes one block of counts, and a thread VECTORS_EACH uvec4s.
#include "sim/threads.glsl"

const int VECTORS_EACH = 8;

layout(binding = FINDINGS_UNIT) uniform usamplerBuffer isExtended;

uniform int sureBlocks;

// The later blocks are needed only if an earlier shader has said so.
bool isBlockNeeded() {
    return int(gl_WorkGroupID.x) < sureBlocks || texelFetch(isExtended, 0).x != 0U;
}

uint sumOf(uvec4 four) {
    return four.x + four.y + four.z + four.w;
}
