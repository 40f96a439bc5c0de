// Downsamples a tile into its part of the finest glow level, which covers the whole picture, top row first.
uniform sampler2D layer;
uniform vec2 corner;  // the tile's top left, in the picture's pixels
uniform int coarseness;

out vec4 fragment;

void main() {
    vec2 size = vec2(textureSize(layer, 0));
    vec2 first = floor(gl_FragCoord.xy) * float(coarseness) - corner + 1.0;
    // A filtered sample at the corner between four pixels is their mean.
    int side = coarseness / 2;
    vec4 sum = vec4(0.0);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            vec2 at = (first + 2.0 * vec2(column, row)) / size;
            sum += textureLod(layer, vec2(at.x, 1.0 - at.y), 0.0);
        }
    }
    fragment = sum / float(side * side);
}
