// Draws one triangle that covers the whole tile, and finds the rays through it.
#include "draw/view.glsl"

out vec3 ray;  // from the eye; not a unit vector

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
    vec4 near = view.placeFromClip * vec4(gl_Position.xy, 0.9, 1.0);
    ray = near.xyz / near.w - view.eye.xyz;
}
