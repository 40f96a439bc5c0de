// Downsamples a tile into its part of the finest glow level, which covers the whole picture, top row first.
uniform sampler2D layer;
uniform vec2 corner;  // the tile's top left, in the picture's pixels
uniform int coarseness;

out vec4 fragment;

void main() {
    ivec2 last = textureSize(layer, 0) - 1;
    ivec2 first = ivec2(gl_FragCoord.xy) * coarseness - ivec2(corner);
    vec4 sum = vec4(0.0);
    for (int row = 0; row < coarseness; ++row) {
        for (int column = 0; column < coarseness; ++column) {
            ivec2 pixel = min(first + ivec2(column, row), last);
            sum += texelFetch(layer, ivec2(pixel.x, last.y - pixel.y), 0);
        }
    }
    fragment = sum / float(coarseness * coarseness);
}
