// The preamble defines DIM.
#include "draw/extras.glsl"
#include "draw/light.glsl"
#include "draw/view_block.glsl"

layout(std140) uniform View { ViewBlock view; };

const float TAU = 6.2831853;
const vec3 SUN = vec3(-0.4549, 0.0607, -0.8885);

vec3 skyToward(vec3 way) {
    float up = max(way.y, 0.0);
    vec3 middle = mix(view.horizon.rgb, view.background.rgb, 0.55) * vec3(1.04, 0.96, 1.08);
    vec3 sky = mix(mix(view.horizon.rgb, middle, smoothstep(0.0, 0.26, up)), view.background.rgb, smoothstep(0.1, 0.75, up));
    float towardSun = max(dot(normalize(vec3(way.x, way.y * 2.5, way.z)), SUN), 0.0);
    return sky + view.horizon.rgb * vec3(1.0, 0.95, 0.7) * (0.14 * pow(towardSun, 8.0) + 0.2 * pow(towardSun, 90.0));
}

// Returns the colour of the haze between the eye and a place, and in w how much of the place it hides.
vec4 hazeAt(vec3 place) {
    vec3 way = place - view.eye.xyz;
    float depth = length(way) / view.eye.w * (1.0 + 2.5 * view.water);
    vec3 haze = skyToward(normalize(vec3(way.x, 0.0, way.z) + vec3(1e-6, 0.0, 0.0)));
    // Nearby haze is in shadow, and takes the upper sky's colour.
    haze = mix(mix(haze, view.background.rgb, 0.6), haze, max(smoothstep(0.3, 1.8, depth), view.water));
    return vec4(haze, 1.0 - exp(-depth * depth));
}

// Applies the haze to a boid's colour. Added light is only dimmed, because the backdrop already has the haze's colour.
vec3 arriving(vec3 color, vec4 haze) {
#if LIGHTING == ADDED_LIGHT
    return decoded(color) * (1.0 - haze.w);
#else
    return inLayer(mix(color, haze.rgb, haze.w));
#endif
}

vec3 lit(vec3 color, vec3 normal) {
    vec3 light = normalize(SUN + vec3(0.0, 0.55 + 2.5 * view.water, 0.0));
    // Water scatters light into the shadows.
    return color * (0.5 + view.water * vec3(0.16, 0.26, 0.28) + 0.25 * normal.y + 0.55 * max(dot(normal, light), 0.0) * (0.4 + view.horizon.rgb));
}
