// Draws a nearby boid in 3D as a built-in bird or fish, or as the user's mesh.
#include "draw/listed.glsl"

uniform samplerBuffer corners;  // w: the vertex's weight in the animation of a wing or tail
uniform bool swims;
uniform int verticesEach;
uniform int speciesDrawn;  // a bit mask

out vec3 place;
out vec4 haze;
flat out vec4 color;

void main() {
    int slot = slotOfVertex(verticesEach);
    Look look = lookAt(max(slot, 0));
    vec4 corner = texelFetch(corners, gl_VertexID % verticesEach);
    mat3 bearing = bearingOf(look, max(slot, 0));
    if (DRAWS(EXTRA_FISH) && swims) {
        float own = fractionOfId(look.id);
        float beats = view.speciesLook[look.species].z + floor(own * 4.0) * 0.25;
        corner.x += 0.11 * corner.w * sin(TAU * (beats * view.seconds + 13.0 * own + 0.7 * corner.z));
    } else if (look.perched) {
        corner.xyz += corner.w * vec3(-0.88 * corner.x, 0.06, -0.45 * abs(corner.x)) + vec3(0.0, 0.14 + 0.3 * corner.z, 0.0);
    } else {
        corner.xz -= tuckOf(look) * corner.w * vec2(0.72 * corner.x, 0.4 * abs(corner.x));
        float angle = 0.85 * flapOf(look, bearing) * corner.w;
        corner.xy = vec2(corner.x * cos(angle), corner.y + abs(corner.x) * sin(angle));
    }
    place = look.place + bearing * corner.xyz * lengthOf(look);
    haze = hazeAt(place);
    color = vec4(colorOf(look, max(slot, 0)), look.opacity);
    bool shown = slot >= 0 && look.opacity > 0.0 && (speciesDrawn >> look.species & 1) != 0 && pixelsOf(look, view.clipFromPlace * vec4(look.place, 1.0)) >= SHORTEST_MESH;
    gl_Position = shown ? view.clipFromPlace * vec4(place, 1.0) : NOWHERE;
}
