// How a 2D obstacle looks, from distances outside it in pixels.
#include "draw/view.glsl"

float rockScale() {
    return max(view.tile.w / 720.0, 1.0);
}

// In world units, to where a second distance is taken for the shadow and the bevel.
vec2 towardLight() {
    return vec2(-3.0, -3.5) * rockScale() / view.tile.z;
}

// With its shadow, and premultiplied.
vec4 rockAt(float pixels, float lightward) {
    float scale = rockScale();
    float shadow = 0.45 * (1.0 - smoothstep(-4.0 * scale, 9.0 * scale, lightward));
    float bevel = smoothstep(-9.0 * scale, 0.0, pixels) * (lightward - pixels) / (4.6 * scale);
    vec3 rock = mix(view.ground.rgb, vec3(0.62), 0.25) * (0.9 + 0.3 * bevel);
    return mix(vec4(0.0, 0.0, 0.0, shadow), vec4(rock, 1.0), clamp(0.5 - pixels, 0.0, 1.0));
}
