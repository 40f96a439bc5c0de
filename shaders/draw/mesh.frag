#include "draw/view.glsl"

in vec3 place;
in vec4 haze;
flat in vec4 color;

uniform bool swims;

out vec4 fragment;

void main() {
    // The normal comes from screen-space derivatives, so it faces the eye whichever way the triangle winds.
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)) + vec3(0.0, 1e-20, 0.0));
    vec3 shaded = lit(color.rgb, normal);
    // Scales are mirrors: a fish flashes when its flank turns the bright surface toward the eye.
    if (DRAWS(EXTRA_FISH) && swims) shaded += (0.35 + 0.65 * color.rgb) * 0.9 * smoothstep(0.45, 0.95, reflect(normalize(place - view.eye.xyz), normal).y);
    fragment = vec4(arriving(shaded, haze), 1.0) * color.a;
}
