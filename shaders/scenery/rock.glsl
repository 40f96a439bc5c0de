// Shades a 2D obstacle from the signed distance to its edge, in pixels.
#include "scenery/noise.glsl"
#include "draw/view.glsl"

float rockScale() {
    return max(view.tile.w / 720.0, 1.0);
}

// Returns the offset, in world units, at which a second distance is sampled for the shadow and the bevel.
vec2 towardLight() {
    return vec2(-3.0, -3.5) * rockScale() / view.tile.z;
}

// Returns the height of the stone in world units. It rises from a ragged edge, and is rough all over.
float stoneHeightAt(float outside, vec2 spot, float grain) {
    float inside = 1.5 * grain * roughNoiseAt(0.45 * spot / grain + 3.0) - 0.25 * grain - outside;
    float dome = inside > 0.0 ? 1.3 * grain * (1.0 - exp(-inside / grain)) : inside;
    return dome + smoothstep(0.0, grain, inside) * 1.3 * grain * abs(roughNoiseAt(0.5 * spot / grain) - 0.5);
}

vec4 stoneAt(float pixels, float lightward, vec2 spot) {
    float grain = 0.016 * min(view.boxSize.x, view.boxSize.y);
    // The ragged edge stays within the obstacle, so that no boid seems to fly through stone.
    float height = stoneHeightAt(pixels / view.tile.z + 0.7 * grain, spot, grain);
    float beside = stoneHeightAt(lightward / view.tile.z + 0.7 * grain, spot + towardLight(), grain);
    float facing = (height - beside) / length(towardLight());
    vec3 stone = view.rock.rgb * (0.45 + 0.3 * height / grain) * clamp(1.0 + 0.8 * facing, 0.35, 1.9);
    float shadow = 0.6 * smoothstep(-12.0 * rockScale(), 3.0 * rockScale(), beside * view.tile.z);
    return mix(vec4(0.0, 0.0, 0.0, shadow), vec4(stone, 1.0), clamp(0.5 + height * view.tile.z, 0.0, 1.0));
}

// Returns the premultiplied colour of the obstacle and its shadow. `spot` is in world units, and moves with it.
vec4 rockAt(float pixels, float lightward, vec2 spot) {
    if (DRAWS(EXTRA_STONE)) return stoneAt(pixels, lightward, spot);
    float scale = rockScale();
    float shadow = 0.45 * (1.0 - smoothstep(-4.0 * scale, 9.0 * scale, lightward));
    float bevel = smoothstep(-9.0 * scale, 0.0, pixels) * (lightward - pixels) / (4.6 * scale);
    vec3 rock = mix(view.ground.rgb, vec3(0.62), 0.25) * (0.9 + 0.3 * bevel);
    return mix(vec4(0.0, 0.0, 0.0, shadow), vec4(rock, 1.0), clamp(0.5 - pixels, 0.0, 1.0));
}
