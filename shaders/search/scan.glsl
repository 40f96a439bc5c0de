// Shared by the two passes of the prefix sum. A workgroup takes one block of counts, and a thread VECTORS_EACH uvec4s.
#include "sim/threads.glsl"

const int VECTORS_EACH = 8;

layout(binding = SCANNED_UNIT) uniform usamplerBuffer counts;

uint sumOf(uvec4 four) {
    return four.x + four.y + four.z + four.w;
}
