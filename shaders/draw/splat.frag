// Turns the splatted sums into colour. Each pixel bleeds into its four neighbours, as a sprite would.
#include "draw/light.glsl"

uniform usamplerBuffer /* of uvec4 */ ink;
uniform int width;
uniform int height;
uniform float opacity;

out vec4 fragment;

vec4 inkAt(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), ivec2(width, height) - 1);
    return vec4(texelFetch(ink, pixel.y * width + pixel.x));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sum = 0.4 * inkAt(pixel) + 0.15 * (inkAt(pixel + ivec2(1, 0)) + inkAt(pixel - ivec2(1, 0)) + inkAt(pixel + ivec2(0, 1)) + inkAt(pixel - ivec2(0, 1)));
    // Overlapping sprites cover slightly more than independent random coverage would predict.
    float covered = 1.0 - exp(-1.14 * opacity * sum.a / 128.0);
    if (LIGHTING == ADDED_LIGHT) covered = opacity * sum.a / 128.0;
    fragment = vec4(sum.rgb / max(sum.a, 1e-6), 1.0) * covered;
}
