// These two functions convert between sRGB colours and linear light. On a software driver pow() costs three times as
// much as these minimax polynomials, whose error is under half a 16-bit level.

// Takes colours from 0 to 2.6, which covers the brightest highlight on a mesh.
vec3 decoded(vec3 color) {
    vec3 base = max(color, 0.0) * (1.0 / 1.055) + 0.055 / 1.055;
    vec3 root = sqrt(base);
    vec3 curve = 0.04434857 + root * (1.2625243 + root * (-0.56159799 + root * (0.38526512 + root * (-0.15784122 + root * 0.02730409))));
    return mix(color * (1.0 / 12.92), base * base * curve, greaterThan(color, vec3(0.04045)));
}

// Takes light from 0 to 1.
vec3 encoded(vec3 light) {
    vec3 root = sqrt(sqrt(max(light, 0.0)));
    vec3 curve = -0.06133996 + root * (0.16202403 + root * (1.25541151 + root * (-0.57749322 + root * (0.2895402 - root * 0.06814913))));
    return mix(light * 12.92, curve, greaterThan(light, vec3(0.0031308)));
}

// These match the Lighting enum in src/render/draw_programs.h. The preamble defines LIGHTING as one of them.
#define PLAIN 0
#define COVERING_LIGHT 1
#define ADDED_LIGHT 2

// Converts an sRGB colour to the colour space of the flock's layer.
vec3 inLayer(vec3 color) {
#if LIGHTING == PLAIN
    return color;
#else
    return decoded(color);
#endif
}
