// Weights one shutter sample, to be added to the motion blur average.
uniform sampler2D moment;
uniform float weight;

out vec4 fragment;

void main() {
    fragment = weight * texelFetch(moment, ivec2(gl_FragCoord.xy), 0);
}
