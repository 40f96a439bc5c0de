// Writes a pixel of a 3D backdrop. With EXTRA_DEFERRED_WATER it is stored as a Surface, which stays valid while the
// camera is still, and water.frag adds the moving light to it in each frame.
#include "scenery/water.glsl"
#include "draw/ink.glsl"

#if DRAWS(EXTRA_DEFERRED_WATER)
out uvec4 fragment;

void writeSurface(Surface surface, vec3 way) {
    fragment = packedSurface(surface);
}
#else
out vec4 fragment;

void writeSurface(Surface surface, vec3 way) {
    fragment = vec4((DRAWS(EXTRA_WATER) ? underWater(surface, way) : surface.color) + dither(), 1.0);
}
#endif

// Writes a lit solid, as seen through air or water.
void writeSolid(vec3 color, vec3 place, vec3 normal) {
    vec3 way = place - view.eye.xyz;
    vec3 inWorld = place - view.boxLow.xyz;
    vec2 point = (inWorld.xz + 0.3 * inWorld.y) * 30.0 / view.boxSize.x;
    // Caustics that are too fine for the pixels fade to their mean.
    float blur = smoothstep(0.05, 0.5, 1.1 * length(fwidth(point)));
    float caustics = 0.8 * view.water * smoothstep(-0.1, 0.7, normal.y);
    vec4 haze = hazeAt(place);

    Surface surface;
    surface.color = mix(color * (1.0 - 0.2 * view.water + 0.2 * blur * caustics), haze.rgb, haze.w);
    surface.caustics = color * caustics * (1.0 - blur) * (1.0 - haze.w);
    surface.shafts = min(2.0 * length(way) / view.eye.w, 1.0);
    surface.point = point;
    writeSurface(surface, normalize(way));
}
