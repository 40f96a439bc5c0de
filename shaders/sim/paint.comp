// Gives each boid the colour and the size that a user's rule returns for it.
#include "sim/batch.glsl"
#include "sim/state.glsl"
#include "models/rule_support.glsl"
#include USER_RULE

layout(binding = RESULT_BLOCK, std430) writeonly buffer Paints { uvec2 paints[]; };

void main() {
    int slot = threadInBatch();
    if (slot >= boidCount) return;
    vec4 color;
    float size;
    paint(boidAt(slot), color, size);
    paints[slot] = uvec2(packUnorm4x8(color), floatBitsToUint(clamp(size, 0.0, LARGEST_SIZE_FACTOR)));
}
