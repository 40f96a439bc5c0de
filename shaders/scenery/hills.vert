// Draws the ground as a grid that is fine under the world's box and stretches from there to the horizon.
#include "scenery/land.glsl"

uniform int side;

out vec3 place;
out vec2 fraction;

void main() {
    vec2 grid = vec2(gl_VertexID % side, gl_VertexID / side) / float(side - 1) * 2.0 - 1.0;
    vec2 outward = pow(abs(grid) + 1e-9, vec2(8.0)) * grid * 3.5 * view.eye.w / view.boxSize.xz;
    fraction = 0.5 + 1.1 * grid + outward;
    float height = view.ground.w > 0.0 ? textureLod(terrain, terrainCoordinate(fraction), 0.0).r : 0.0;
    place = view.boxLow.xyz + vec3(fraction.x * view.boxSize.x, height * view.ground.w, fraction.y * view.boxSize.z);
    gl_Position = view.clipFromPlace * vec4(place, 1.0);
}
