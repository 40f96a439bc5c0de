#include "draw/light.glsl"

// Within half a level of 8-bit colour either way, which hides the bands in slow gradients. A backdrop for the flock's
// layer has more levels, and finish.frag dithers it.
float dither() {
    if (LIGHTING != PLAIN) return 0.0;
    return (fract(dot(floor(mod(gl_FragCoord.xy, 64.0)), vec2(0.7548777, 0.5698403))) - 0.5) / 256.0;
}

// 1 on the lines where `value` is whole, `pixels` wide. They fade where they would run together.
float lines(float value, float pixels) {
    float perPixel = length(vec2(dFdx(value), dFdy(value)));
    float away = abs(fract(value + 0.5) - 0.5) / max(perPixel, 1e-9);
    return clamp(0.5 * pixels + 0.5 - away, 0.0, 1.0) * (1.0 - smoothstep(0.08, 0.3, perPixel * pixels));
}
