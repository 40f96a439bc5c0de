// Draws a line between two near boids, which fades as they part.
#include "draw/list.glsl"
#include "lines/line.glsl"

uniform usamplerBuffer /* of uvec2 */ links;
uniform int first;
uniform float reach;
uniform float width;  // 0 for a hairline
uniform float opacity;

void main() {
    uvec2 pair = texelFetch(links, first + gl_VertexID / 3).xy;
    int slotFrom = max(slotInList(int(pair.x)), 0);
    int slotTo = max(slotInList(int(pair.y)), 0);
    Look from = lookAt(slotFrom);
    Look to = lookAt(slotTo);
    float strength = opacity * min(from.opacity, to.opacity) * (1.0 - distance(from.place, to.place) / reach);
    vec3 paint = 0.5 * (colorOf(from, slotFrom) + colorOf(to, slotTo));
    paint = DIM == 2 ? inLayer(paint) : arriving(paint, hazeAt(to.place));

    vec4 start = view.clipFromPlace * vec4(from.place, 1.0);
    vec4 end = view.clipFromPlace * vec4(to.place, 1.0);
    float pixels = width > 0.0 ? width * view.tile.z / (0.5 * (start.w + end.w)) : max(view.tile.w / 720.0, 1.0);
    drawLine(start, end, view.tile.xy, pixels, vec4(paint, strength));
}
