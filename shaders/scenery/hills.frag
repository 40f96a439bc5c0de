#include "scenery/land.glsl"
#include "scenery/surface.glsl"

in vec3 place;
in vec2 fraction;

// Adds warmer and cooler patches, with a grain that fades out before it would shimmer.
vec3 mottled(vec3 color, vec2 point) {
    float patches = smoothstep(0.3, 0.7, roughNoiseAt(0.3 * point));
    float grain = mix(roughNoiseAt(5.0 * point), 0.5, smoothstep(0.02, 0.25, length(fwidth(point))));
    return color * mix(vec3(0.72, 0.84, 0.9), vec3(1.25, 1.12, 0.95), patches) * (0.75 + 0.5 * grain);
}

void main() {
    Land land = landFrom(texture(terrain, terrainCoordinate(fraction)), fraction);
    vec2 tilt = land.slope * view.steepest * view.ground.w;
    vec3 color = view.ground.rgb * (0.6 + 0.5 * land.height);
    if (view.terrainStyle == TERRAIN_HEIGHT) color = vec3(land.height);
    if (view.terrainStyle == TERRAIN_SLOPE) color = slopeColor(land.slope) * 1.4;
    // Contours on hills, and a grid on a plain, give the eye a scale.
    vec2 squares = fraction * view.boxSize.xz / (min(view.boxSize.x, view.boxSize.z) / 30.0);
    float marks = view.ground.w > 0.0 ? 0.4 * lines(land.height * 20.0, 1.0) : max(lines(squares.x, 1.0), lines(squares.y, 1.0));
    if (DRAWS(EXTRA_NATURAL_GROUND)) {
        marks = 0.0;
        color = mottled(color, squares);
    }
    vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y));
    writeSolid(lit(color, normal) * (1.0 + 0.22 * marks), place, normal);
}
