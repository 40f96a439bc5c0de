// Adds the moving light under water to the stored surfaces of the backdrop.
#include "scenery/water.glsl"
#include "draw/ink.glsl"

in vec3 ray;

uniform usampler2D surfaces;

out vec4 fragment;

void main() {
    Surface surface = unpackedSurface(texelFetch(surfaces, ivec2(gl_FragCoord.xy), 0));
    vec3 way = normalize(ray);
    // With no ground, the shafts are mirrored in the horizon as the sky is.
    if (view.terrainStyle == TERRAIN_HIDDEN && surface.point == vec2(0.0)) way.y = abs(way.y);
    fragment = vec4(underWater(surface, way) + dither(), 1.0);
}
