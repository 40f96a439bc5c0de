// Computes one level of the glow from the next finer or coarser one.
#include "post/soften.glsl"

uniform sampler2D level;
uniform float scale;  // source texels per target texel
uniform float weight;

out vec4 fragment;

void main() {
    fragment = weight * softened(level, gl_FragCoord.xy * scale, 0.75);
}
