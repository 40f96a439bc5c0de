#include "draw/light.glsl"

// Returns noise of up to half an 8-bit level either way, which hides banding in smooth gradients. With other lighting
// than PLAIN, the backdrop has more bits and finish.frag dithers it instead.
float dither() {
    if (LIGHTING != PLAIN) return 0.0;
    return (fract(dot(floor(mod(gl_FragCoord.xy, 64.0)), vec2(0.7548777, 0.5698403))) - 0.5) / 256.0;
}

// Returns the coverage of lines, `pixels` wide, where `value` is an integer. They fade where they would merge.
float lines(float value, float pixels) {
    float perPixel = length(vec2(dFdx(value), dFdy(value)));
    float away = abs(fract(value + 0.5) - 0.5) / max(perPixel, 1e-9);
    return clamp(0.5 * pixels + 0.5 - away, 0.0, 1.0) * (1.0 - smoothstep(0.08, 0.3, perPixel * pixels));
}
