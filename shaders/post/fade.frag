// Blended over the trails, this leaves them a little fainter.
uniform float loss;

out vec4 fragment;

void main() {
    fragment = vec4(0.0, 0.0, 0.0, loss);
}
