// Stores the line that each boid travelled in its last step, as two texels of a page: its start with its colour, and
// its end. A step across a wrapped edge is two lines, one up to the edge and one from the opposite edge. This is a
// fragment shader so that it also runs where there are no compute shaders.
#include "bindings.glsl"
#include "draw/list.glsl"

uniform int first;  // the strokes of the page that this draw fills
uniform int count;
uniform int firstListed;  // where their boids start in the list
uniform bool leaving;     // store only the first of those two lines

out uvec4 fragment;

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

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    int stroke = texel.y * STROKES_IN_ROW + texel.x / 2 - first;
    if (stroke < 0 || stroke >= count) discard;
    int listed = slotInList(firstListed + stroke);
    int slot = max(listed, 0);
    Look look = lookAt(slot);
    vec3 start = look.left;
    vec3 end = look.reached;
    bool drawn = listed >= 0 && cutAtEdges(slot, look.wrapped, start, end);
    uvec4 paint = uvec4(vec4(colorOf(look, slot), drawn ? look.opacity : 0.0) * 255.0 + 0.5);
    fragment = uvec4(floatBitsToUint(texel.x % 2 == 0 ? start : end), paint.r | paint.g << 8U | paint.b << 16U | paint.a << 24U);
}
