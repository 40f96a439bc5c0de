// Adds each tiny boid to the pixel that it is in. Integer sums do not depend on order.
#include "sim/batch.glsl"
#include "draw/look.glsl"

layout(binding = INK_BLOCK, std430) buffer Ink { uint ink[]; };  // red, green, blue and area, for each pixel

void main() {
    int slot = threadInBatch();
    if (slot >= countBoids()) return;
    Look look = lookAt(slot);
    vec4 clip = view.clipFromPlace * vec4(look.place, 1.0);
    vec2 pixel = floor((clip.xy * 0.5 + 0.5) * view.tile.xy);
    if (any(lessThan(pixel, vec2(0.0))) || any(greaterThanEqual(pixel, view.tile.xy)) || shapeOf(look) == SHAPE_NONE) return;

    // Add the same coverage that sprite.frag would give this boid, including its soft edges.
    float pixels = max(pixelsOf(look, clip), SHORTEST_SPRITE);
    float area = shapeOf(look) == SHAPE_DISC ? 0.785 * pixels * pixels + 0.26 : 0.25 * pixels * pixels + 0.12 * pixels;
    uvec4 added = uvec4(vec4(inLayer(colorOf(look, slot)), 1.0) * area * look.opacity * 128.0 + 0.5);
    int first = 4 * (int(pixel.y) * int(view.tile.x) + int(pixel.x));
    for (int channel = 0; channel < 4; ++channel) atomicAdd(ink[first + channel], added[channel]);
}
