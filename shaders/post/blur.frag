// Computes one level of the glow from the next finer or coarser one.
#include "post/soften.glsl"

uniform sampler2D level;
uniform float scale;  // source texels per target texel
uniform float weight;

out vec4 fragment;

// Averages four samples along the axes. Diagonal samples alone would give a bright point a square halo.
vec4 crossAround(vec2 point, float reach) {
    vec2 texel = 1.0 / vec2(textureSize(level, 0));
    vec4 sides = (point.xyxy + vec4(-reach, -reach, reach, reach)) * texel.xyxy;
    vec2 middle = point * texel;
    return 0.25 * (textureLod(level, vec2(sides.x, middle.y), 0.0) + textureLod(level, vec2(sides.z, middle.y), 0.0) +
                   textureLod(level, vec2(middle.x, sides.y), 0.0) + textureLod(level, vec2(middle.x, sides.w), 0.0));
}

void main() {
    vec2 point = gl_FragCoord.xy * scale;
    bool shrinks = scale > 1.0;
    vec4 light = crossAround(point, shrinks ? 1.8 : 0.8);
    if (shrinks) light = mix(light, softened(level, point, 0.65), 0.75);
    fragment = weight * light;
}
