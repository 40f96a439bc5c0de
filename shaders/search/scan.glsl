// A group takes one block of the counts, and each of its threads takes this many four-vectors.
#include "sim/threads.glsl"

const int VECTORS_EACH = 8;

layout(binding = SCANNED_UNIT) uniform usamplerBuffer counts;

uint sumOf(uvec4 four) {
    return four.x + four.y + four.z + four.w;
}
