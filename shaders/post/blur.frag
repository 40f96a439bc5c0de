// One level of glow from the next finer or coarser one.
#include "post/soften.glsl"

uniform sampler2D level;
uniform float scale;  // its texels to one of these
uniform float weight;

out vec4 fragment;

void main() {
    fragment = weight * softened(level, gl_FragCoord.xy * scale, 0.75);
}
