// Draws a moving 3D obstacle as a cube sphere whose octants are pulled apart to the corners of its box.
#include "scenery/moving.glsl"
#include "draw/view.glsl"

uniform int side;  // quads along a face; it is odd, so that no vertex lies between two octants

out vec3 place;
out vec4 normal;

void main() {
    int quad = gl_VertexID / 6;
    int corner = gl_VertexID % 6 < 3 ? gl_VertexID % 6 : gl_VertexID % 6 - 2;
    int face = quad / (side * side);
    vec2 across = vec2(quad % side + corner % 2, quad / side % side + corner / 2) * 2.0 / float(side) - 1.0;
    vec3 onCube = vec3(face < 3 ? 1.0 : -1.0, across * (0.5 + 0.5 * abs(across)));
    vec3 outward = normalize(face % 3 == 0 ? onCube : face % 3 == 1 ? onCube.zxy : onCube.yzx);
    vec3 local = sign(outward) * halves.xyz + outward * halves.w;
    local.xz = turning() * local.xz;
    outward.xz = turning() * outward.xz;
    normal = vec4(outward, 0.0);
    place = middle + local;
    gl_Position = view.clipFromPlace * vec4(place, 1.0);
}
