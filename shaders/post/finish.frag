// Composites the final picture from the flock's layer, its glow and the backdrop.
#include "post/soften.glsl"
#include "scenery/map.glsl"

in vec2 fraction;
flat in vec3 blankInside;
flat in vec3 blankOutside;

uniform sampler2D layer;  // premultiplied
uniform sampler2D backdrop;  // unused with EXTRA_BLANK
uniform sampler2D glow;
uniform vec2 corner;  // the tile's bottom left, in the picture's pixels from its top left
uniform vec2 glowScale;  // the fraction of the glow that a pixel spans
uniform float glowAmount;
uniform float exposure;
uniform bool rollsOff;
uniform float levelOfColor;  // the quantization step of the output format

out vec4 fragment;

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// Bright light spills into the other channels, so that any colour ends in white.
vec3 rolledOff(vec3 light) {
    float most = brightest(light);
    light += 0.07 * most * most / (2.0 + most);
    return light * inversesqrt(1.0 + light * light);
}

vec3 written(vec3 color) {
    return LIGHTING == PLAIN ? color : encoded(color);
}

// Converts to straight alpha. Editors blend in sRGB, not in linear light, so the alpha is chosen to give the same
// result over black.
vec4 straight(vec3 light, float covered) {
    float amount = max(covered, brightest(light));
    vec3 color = written(light / amount);
    return vec4(color, brightest(color) > 1e-4 ? brightest(written(light)) / brightest(color) : amount);
}

// A transparent pixel takes its neighbours' colour, or else encoding or resizing would give them a fringe.
vec4 clearPixel() {
    vec4 near = softened(layer, gl_FragCoord.xy, 1.0) + softened(layer, gl_FragCoord.xy, 2.5);
    near.rgb *= exposure;
    return vec4(max(near.a, brightest(near.rgb)) > 0.0 ? straight(near.rgb, near.a).rgb : vec3(0.5), 0.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 inPicture = corner + gl_FragCoord.xy * vec2(1.0, -1.0);
    vec4 flock = texelFetch(layer, pixel, 0);
    if (glowAmount > 0.0) flock.rgb += glowAmount * textureLod(glow, inPicture * glowScale, 0.0).rgb;
    vec3 light = rollsOff ? rolledOff(flock.rgb * exposure) : min(flock.rgb * exposure, 1.0);
    float covered = min(flock.a, 1.0);

    float dither = (fract(dot(floor(mod(inPicture, 256.0)), vec2(0.7548777, 0.5698403))) - 0.5) * 0.9 * levelOfColor;
    if (DRAWS(EXTRA_ALPHA)) {
        fragment = max(covered, brightest(light)) > 0.0 ? straight(light, covered) + dither : clearPixel();
        // Never write all zeros, which is how the offscreen renderer detects that the driver drew nothing.
        if (fragment.a < 1.0 / 255.0) fragment.b = max(fragment.b, 1.0 / 255.0);
        return;
    }
    vec3 blank = pastBox(fraction) > 0.0 ? blankOutside : blankInside;
    vec3 behind = (DRAWS(EXTRA_BLANK) ? blank : inLayer(texelFetch(backdrop, pixel, 0).rgb)) * (1.0 - covered);
    fragment = vec4(written(light + behind * (rollsOff ? 1.0 - light : vec3(1.0))) + dither, 1.0);
}
