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

// Returns the caustics: the net of bright lines into which waves focus the sun.
float ripplesAt(vec3 place) {
    vec3 inWorld = place - view.boxLow.xyz;
    vec2 point = (inWorld.xz + 0.3 * inWorld.y) * 30.0 / view.boxSize.x;
    point += 0.7 * vec2(noiseAt(1.3 * point + driftOf(0.5)), noiseAt(1.3 * point.yx - driftOf(0.5)));
    float first = 1.0 - abs(2.0 * noiseAt(point + driftOf(0.3)) - 1.0);
    float second = 1.0 - abs(2.0 * noiseAt(mat2(1.1, 0.9, -0.9, 1.1) * point - driftOf(0.4)) - 1.0);
    float blur = smoothstep(0.05, 0.5, length(fwidth(point)));
    return mix(pow(0.5 * (first + second), 7.0) + 0.25 * pow(max(first, second), 14.0), 0.2, blur);
}

// Returns the colour of a lit surface as seen through air or water.
vec3 seenAt(vec3 color, vec3 place, vec3 normal) {
    if (!DRAWS(EXTRA_WATER)) return hazed(color, place);
    color *= 1.0 + view.water * (0.8 * ripplesAt(place) * smoothstep(-0.1, 0.7, normal.y) - 0.2);
    vec3 way = place - view.eye.xyz;
    return hazed(color, place) + shaftsToward(normalize(way)) * min(2.0 * length(way) / view.eye.w, 1.0);
}
