// These two functions convert between sRGB colours and linear light.
vec3 decoded(vec3 color) {
    return mix(color / 12.92, pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 encoded(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(max(light, 1e-9), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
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
