// Draws one triangle that covers the whole tile, at the depth of one slab of the haze.
uniform float slabDepth;

out vec2 clip;

void main() {
    clip = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    gl_Position = vec4(clip, slabDepth, 1.0);
}
