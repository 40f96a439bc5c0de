// Draws the line that a boid travelled in its last step. A step across a wrapped edge is two lines, one up to the edge
// and one from the opposite edge, so that no line crosses the whole canvas.
#include "draw/listed.glsl"

uniform float width;
uniform float opacity;
uniform bool leaving;  // draw only the first of those two lines

out float across;
flat out vec4 color;
flat out float halfWidth;

// Clips a step at the edges that it wrapped around. Returns false if there is nothing to draw.
bool cutAtEdges(int slot, inout vec3 start, inout vec3 end) {
    uvec3 now = storedIn(motion, slot).position;
    uvec3 before = storedIn(previous, slot).position;
    vec3 quanta = vec3(ivec3(now - before));
    bvec3 wrapped = notEqual(lessThan(quanta, vec3(0.0)), lessThan(now, before));
    if (view.anchor.w == 0U || !any(wrapped)) return !leaving;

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

void main() {
    int slot = slotOfVertex(6);
    int corner = gl_VertexID % 6;
    Look look = lookAt(max(slot, 0));
    vec3 first = look.reached - look.moved;
    vec3 last = look.reached;
    bool drawn = slot >= 0 && cutAtEdges(slot, first, last);
    vec4 to = view.clipFromPlace * vec4(last, 1.0);
    vec4 from = view.clipFromPlace * vec4(first, 1.0);
    vec2 way = (to.xy / to.w - from.xy / from.w) * view.tile.xy;

    // A line thinner than a pixel is drawn a pixel wide and fainter.
    float pixels = width * view.tile.z / to.w;
    halfWidth = 0.5 * max(pixels, 1.0);
    color = vec4(colorOf(look, max(slot, 0)), opacity * min(pixels, 1.0));
    across = (corner % 2 == 0 ? 1.0 : -1.0) * (halfWidth + 0.5);
    vec4 end = corner == 2 || corner >= 4 ? to : from;
    vec2 offset = normalize(vec2(-way.y, way.x) + vec2(1e-20, 0.0)) * across;
    bool shown = drawn && min(from.w, to.w) > 0.0 && dot(way, way) > 1e-12;
    gl_Position = shown ? vec4(end.xy / end.w + 2.0 * offset / view.tile.xy, 0.0, 1.0) : NOWHERE;
}
