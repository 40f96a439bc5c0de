// Places Dear ImGui's vertices. Each is five words: its position, its texture coordinates and its colour.
uniform usamplerBuffer vertices;
uniform vec2 screenSize;  // in the units of the positions

out vec2 coordinates;
out vec4 color;

vec2 pairAt(int word) {
    return uintBitsToFloat(uvec2(texelFetch(vertices, word).x, texelFetch(vertices, word + 1).x));
}

void main() {
    int first = 5 * gl_VertexID;
    coordinates = pairAt(first + 2);
    color = vec4(uvec4(texelFetch(vertices, first + 4).x) >> uvec4(0U, 8U, 16U, 24U) & 255U) / 255.0;
    gl_Position = vec4((2.0 * pairAt(first) / screenSize - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
