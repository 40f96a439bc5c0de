// Finds the boid drawn nearest a pixel. Its distance goes in the byte above its index, so one minimum gives both.
#include "sim/threads.glsl"
#include "draw/look.glsl"

layout(binding = RESULT_BLOCK, std430) buffer Result {
    uint best;
    uint bestId;
};

uniform vec2 pixel;  // from the top left
uniform float reach;
uniform bool findsId;  // on a second pass

void main() {
    int slot = threadIndex();
    if (slot >= countBoids()) return;
    Look look = lookAt(slot);
    if (findsId) {
        if (best != 0xFFFFFFFFU && (best & INDEX_MASK) == look.index) bestId = look.id;
        return;
    }
    vec4 clip = view.clipFromPlace * vec4(look.place, 1.0);
    float away = distance((vec2(0.5, -0.5) * clip.xy / clip.w + 0.5) * view.tile.xy, pixel) / reach;
    if (clip.w > 0.0 && away < 1.0) atomicMin(best, (uint(away * 255.0) << 24U) | look.index);
}
