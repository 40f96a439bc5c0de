#include "scenery/surface.glsl"

in vec3 place;
in vec4 normal;

void main() {
    vec3 outward = normalize(normal.xyz + 1e-9);
    vec3 towardEye = cross(dFdx(place), dFdy(place));
    if (normal.w > 0.0 && dot(outward, towardEye) < 0.0) outward = -outward;
    vec3 color = DRAWS(EXTRA_STONE) ? view.rock.rgb : mix(view.ground.rgb, vec3(0.62), 0.45);
    if (DRAWS(EXTRA_STONE)) {
        vec3 point = (place - view.boxLow.xyz) * 40.0 / view.boxSize.x;
        color *= 0.72 + 0.3 * (roughNoiseAt(point.xy + 0.4 * point.z) + roughNoiseAt(point.zy - 0.4 * point.x));
    }
    writeSolid(lit(color, outward), place, outward);
}
