// Draws the line that a boid travelled in its last step. A step across a wrapped edge is two lines, one up to the edge
// and one from the opposite edge, so that no line crosses the whole canvas. stroke.frag cuts a line out of one
// triangle, which costs less than the two of a quad.
#include "draw/listed.glsl"

uniform float width;
uniform float opacity;
uniform bool leaving;  // draw only the first of those two lines

flat out vec4 ends;  // xy: the start; zw: the end; both in pixels
flat out vec4 color;
flat out float halfWidth;

// Clips a step at the edges that it wrapped around. Returns false if there is nothing to draw.
bool cutAtEdges(int slot, bvec3 wrapped, inout vec3 start, inout vec3 end) {
    if (!any(wrapped)) return !leaving;

    uvec3 now = storedNow(slot).position;
    uvec3 before = storedBefore(slot).position;
    vec3 quanta = vec3(ivec3(now - before));
    vec3 moved = end - start;
    vec3 atEdge = 1.0 - vec3(ivec3(now)) / mix(vec3(1.0), quanta, wrapped);
    vec3 enters = mix(vec3(0.0), atEdge, wrapped);
    vec3 leaves = mix(vec3(1.0), atEdge, wrapped);
    if (leaving) {
        start += vec3(wrapped) * sign(quanta) * 4294967296.0 * view.unitsPerQuantum.xyz;
        end = start + moved * min(leaves.x, min(leaves.y, leaves.z));
    } else {
        start += moved * max(enters.x, max(enters.y, enters.z));
    }
    return true;
}

// Snaps to a subpixel grid as a rasterizer does, so that a line starts exactly where the one before it ended.
vec2 pixelOf(vec4 clip) {
    return round((clip.xy / clip.w + 1.0) * view.tile.xy * 128.0) / 256.0;
}

void main() {
    int slot = slotOfVertex(3);
    int corner = gl_VertexID % 3;
    Look look = lookAt(max(slot, 0));
    vec3 first = look.reached - look.moved;
    vec3 last = look.reached;
    bool drawn = slot >= 0 && cutAtEdges(slot, look.wrapped, first, last);
    vec4 to = view.clipFromPlace * vec4(last, 1.0);
    vec4 from = view.clipFromPlace * vec4(first, 1.0);
    ends = vec4(pixelOf(from), pixelOf(to));
    vec2 way = ends.zw - ends.xy;

    // A line thinner than a pixel is drawn a pixel wide and fainter.
    float pixels = width * view.tile.z / to.w;
    halfWidth = 0.5 * max(pixels, 1.0);
    color = vec4(colorOf(look, max(slot, 0)), opacity * look.opacity * min(pixels, 1.0));

    // The triangle is twice as long and wide as the line, with a margin for the rounding of its corners.
    const float MARGIN = 1.0 / 64.0;
    vec2 forward = normalize(way + vec2(1e-12, 0.0));
    vec2 side = vec2(-forward.y, forward.x) * (2.0 * halfWidth + 1.0);
    vec2 offset = corner == 0 ? 2.0 * way + 3.0 * MARGIN * forward : (corner == 1 ? side : -side) - MARGIN * forward;
    bool shown = drawn && min(from.w, to.w) > 0.0 && way != vec2(0.0);
    gl_Position = shown ? vec4(2.0 * (ends.xy + offset) / view.tile.xy - 1.0, 0.0, 1.0) : NOWHERE;
}
