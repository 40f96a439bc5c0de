#include "draw/land.glsl"
#include "draw/ink.glsl"

in vec3 place;
in vec2 fraction;

out vec4 fragment;

void main() {
    Land land = landFrom(texture(terrain, terrainCoordinate(fraction)), fraction);
    vec2 tilt = land.slope * view.steepest * view.ground.w;
    vec3 color = view.ground.rgb * (0.6 + 0.5 * land.height);
    if (view.terrainStyle == TERRAIN_HEIGHT) color = vec3(land.height);
    if (view.terrainStyle == TERRAIN_SLOPE) color = slopeColor(land.slope) * 1.4;
    // Contours on hills, and a grid on a plain, give the eye a scale.
    vec2 squares = fraction * view.boxSize.xz / (min(view.boxSize.x, view.boxSize.z) / 30.0);
    float marks = view.ground.w > 0.0 ? 0.4 * lines(land.height * 20.0, 1.0) : max(lines(squares.x, 1.0), lines(squares.y, 1.0));
    color = lit(color, normalize(vec3(tilt.x, 1.0, tilt.y))) * (1.0 + 0.22 * marks);
    fragment = vec4(hazed(color, place) + dither(), 1.0);
}
