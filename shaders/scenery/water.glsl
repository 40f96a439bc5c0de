// Simulates daylight under water, for view.water.
#include "scenery/noise.glsl"
#include "draw/view.glsl"

// The drift follows a circle, so that it is continuous when the clock wraps around.
vec2 driftOf(float speed) {
    float angle = TAU * view.seconds / 256.0;
    return 40.0 * speed * vec2(cos(angle), sin(angle));
}

// Returns the light shafts, which fan out from a point high overhead and fade with depth.
vec3 shaftsToward(vec3 way) {
    vec2 bearing = normalize(way.xz + vec2(0.3, 0.2) * way.y + 1e-9);
    float beams = noiseAt(bearing * 9.0 + driftOf(0.12)) * noiseAt(bearing * 26.0 - driftOf(0.3));
    return view.water * (0.25 + view.background.rgb) * beams * 0.42 * smoothstep(-0.3, 0.55, way.y);
}

float toTheSeventh(float base) {
    float cube = base * base * base;
    return cube * cube * base;
}

// Returns the caustics: the net of bright lines into which waves focus the sun.
float causticsAt(vec2 point) {
    point += 0.7 * vec2(noiseAt(1.3 * point + driftOf(0.5)), noiseAt(1.3 * point.yx - driftOf(0.5)));
    float first = 1.0 - abs(2.0 * noiseAt(point + driftOf(0.3)) - 1.0);
    float second = 1.0 - abs(2.0 * noiseAt(mat2(1.1, 0.9, -0.9, 1.1) * point - driftOf(0.4)) - 1.0);
    float sharper = max(first, second);
    return toTheSeventh(0.5 * (first + second)) + 0.25 * toTheSeventh(sharper * sharper);
}

// What a pixel of the backdrop shows, apart from the moving light. None of it depends on the time.
struct Surface {
    vec3 color;
    vec3 caustics;  // the colour that caustics add at full strength
    float shafts;   // how much of the shafts' light lies in front of it
    vec2 point;     // where it is in the pattern of the caustics; 0 for the sky
};

// `way` is the unit vector from the eye to the surface.
vec3 underWater(Surface surface, vec3 way) {
    return surface.color + surface.caustics * causticsAt(surface.point) + surface.shafts * shaftsToward(way);
}

// A surface is packed into one texel, with 10 bits for each channel of its colour and 8 for the other fractions.
uvec4 packedSurface(Surface surface) {
    uvec3 color = uvec3(ivec3(clamp(surface.color, 0.0, 1.0) * 1023.0 + 0.5)) << uvec3(0U, 10U, 20U);
    uvec4 light = uvec4(ivec4(clamp(vec4(surface.caustics, surface.shafts), 0.0, 1.0) * 255.0 + 0.5)) << uvec4(0U, 8U, 16U, 24U);
    return uvec4(color.r | color.g | color.b, light.r | light.g | light.b | light.a, floatBitsToUint(surface.point));
}

Surface unpackedSurface(uvec4 texel) {
    vec3 color = vec3(ivec3(texel.xxx >> uvec3(0U, 10U, 20U) & 1023U)) / 1023.0;
    vec4 light = vec4(ivec4(texel.yyyy >> uvec4(0U, 8U, 16U, 24U) & 255U)) / 255.0;
    return Surface(color, light.rgb, light.a, uintBitsToFloat(texel.zw));
}
