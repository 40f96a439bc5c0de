// Shared by the two passes of the prefix sum. A workgroup takes one block of counts, and a thread VECTORS_EACH uvec4s.
#include "sim/threads.glsl"

const int VECTORS_EACH = 8;

layout(binding = SCANNED_UNIT) uniform usamplerBuffer /* of uvec4 */ counts;
layout(binding = FINDINGS_UNIT) uniform usamplerBuffer isExtended;

uniform int sureLength;

// The counts from sureLength on are needed only if an earlier shader has said so.
bool isNeeded(int index) {
    return index < sureLength || texelFetch(isExtended, 0).x != 0U;
}

int firstOfBlock() {
    return int(gl_WorkGroupID.x) * GROUP_SIZE * VECTORS_EACH * 4;
}

// WebGPU cannot prove that a whole workgroup would return before its barriers, so there every block is scanned.
#ifdef WEBGPU
#define MAY_SKIP_BLOCK false
#else
#define MAY_SKIP_BLOCK !isNeeded(firstOfBlock())
#endif

uint sumOf(uvec4 four) {
    return four.x + four.y + four.z + four.w;
}
