#include "scenery/surface.glsl"

in vec3 ray;

// Adds a high, level layer of streaky clouds, lit from below by the low sun.
vec3 clouded(vec3 sky, vec3 way) {
    float density = view.clouds > 0.0 ? roughNoiseAt(way.xz / (max(way.y, 0.0) + 0.09) * vec2(0.55, 1.5)) : 0.0;
    float thickness = density - mix(0.68, 0.3, view.clouds);
    float cover = smoothstep(0.0, 0.22, thickness) * smoothstep(0.0, 0.07, way.y);
    vec3 glow = view.horizon.rgb * mix(vec3(1.1, 1.08, 1.0), vec3(0.92, 0.82, 1.12), smoothstep(0.05, 0.5, way.y));
    vec3 shade = mix(sky, view.background.rgb, 0.3);
    return mix(sky, mix(glow, shade, smoothstep(0.1, 0.38, thickness)), 0.6 * cover);
}

void main() {
    vec3 way = normalize(ray);
    // With no ground, the sky goes on below the horizon as it does above.
    if (view.terrainStyle == TERRAIN_HIDDEN) way.y = abs(way.y);
    vec3 sky = skyToward(way);
    if (DRAWS(EXTRA_CLOUDS)) sky = clouded(sky, way);
    writeSurface(Surface(sky, vec3(0.0), 1.0, vec2(0.0)), way);
}
