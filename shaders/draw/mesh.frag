#include "draw/view.glsl"

in vec3 place;
flat in vec3 color;

out vec4 fragment;

void main() {
    // From the screen's axes, so it faces the eye whichever way the triangle winds.
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)) + vec3(0.0, 1e-20, 0.0));
    fragment = vec4(arriving(lit(color, normal), place), 1.0);
}
