#include "draw/view.glsl"
#include "draw/ink.glsl"

in vec2 clip;

out vec4 fragment;

float noiseAt(vec2 point) {
    vec2 cell = floor(point);
    vec2 within = smoothstep(0.0, 1.0, point - cell);
    uvec4 bits = (uint(int(cell.x)) + uvec4(0U, 1U, 0U, 1U)) * 0x9E3779B9U ^ (uint(int(cell.y)) + uvec4(0U, 0U, 1U, 1U)) * 0x85EBCA6BU;
    vec4 corners = vec4(((bits ^ bits >> 15U) * 0x2C1B3C6DU) >> 8U) / 16777216.0;
    return mix(mix(corners.x, corners.y, within.x), mix(corners.z, corners.w, within.x), within.y);
}

// A high, level layer of streaks, lit from below by the low sun.
vec3 clouded(vec3 sky, vec3 way) {
    vec2 point = way.xz / (max(way.y, 0.0) + 0.09) * vec2(0.55, 1.5);
    float density = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < (view.clouds > 0.0 ? 5 : 0); ++octave) {
        density += weight * noiseAt(point);
        point = mat2(1.9, 0.7, -0.5, 2.1) * point + 7.3;
        weight *= 0.52;
    }
    float thickness = density - mix(0.68, 0.3, view.clouds);
    float cover = smoothstep(0.0, 0.22, thickness) * smoothstep(0.0, 0.07, way.y);
    vec3 glow = view.horizon.rgb * mix(vec3(1.1, 1.08, 1.0), vec3(0.92, 0.82, 1.12), smoothstep(0.05, 0.5, way.y));
    vec3 shade = mix(sky, view.background.rgb, 0.3);
    return mix(sky, mix(glow, shade, smoothstep(0.1, 0.38, thickness)), 0.6 * cover);
}

void main() {
    vec4 near = view.placeFromClip * vec4(clip, 0.9, 1.0);
    vec3 way = normalize(near.xyz / near.w - view.eye.xyz);
    // With no ground, the sky goes on below the horizon as it does above.
    if (view.terrainStyle == TERRAIN_HIDDEN) way.y = abs(way.y);
    fragment = vec4(clouded(skyToward(way), way) + dither(), 1.0);
}
