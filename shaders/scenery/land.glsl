// Samples and colours the terrain, for the map in 2D and the hills in 3D.
#include "draw/view.glsl"

uniform sampler2D terrain;

struct Land {
    float height;  // 0 to 1
    vec2 slope;    // downhill
};

// Outside the world's box, the terrain is mirrored.
vec2 terrainCoordinate(vec2 fraction) {
    return (1.0 - abs(1.0 - mod(fraction, 2.0))) * view.terrainMapping.xy + view.terrainMapping.zw;
}

Land landFrom(vec4 texel, vec2 fraction) {
    return Land(texel.r, (texel.gb * 2.0 - 1.0) * sign(1.0 - mod(fraction, 2.0)));
}

vec3 slopeColor(vec2 slope) {
    vec3 hue = 0.5 + 0.5 * cos(atan(slope.y, slope.x + 1e-9) - TAU * vec3(0.0, 1.0, 2.0) / 3.0);
    return mix(vec3(0.06), hue * 0.62, sqrt(min(length(slope), 1.0)));
}
