#include "draw/view.glsl"

in vec3 place;
in vec4 normal;

out vec4 fragment;

void main() {
    vec3 outward = normalize(normal.xyz + 1e-9);
    vec3 towardEye = cross(dFdx(place), dFdy(place));
    if (normal.w > 0.0 && dot(outward, towardEye) < 0.0) outward = -outward;
    vec3 color = view.rock.a > 0.0 ? view.rock.rgb : mix(view.ground.rgb, vec3(0.62), 0.45);
    fragment = vec4(hazed(lit(color, outward), place), 1.0);
}
