// Gives each boid the colour that the color() function of a user's rule returns.
#include "sim/batch.glsl"
#include "sim/state.glsl"
#include "models/rule_rounding.glsl"
#include "models/rule_math.glsl"
#include "models/rule_world.glsl"
#include USER_RULE

layout(binding = RESULT_BLOCK, std430) writeonly buffer Colors { uint colors[]; };

void main() {
    int slot = threadInBatch();
    if (slot >= boidCount) return;
    vec3 color;
    paint(boidAt(slot), color);
    colors[slot] = packUnorm4x8(vec4(color, 1.0));
}
