// Draws the obstacles' surface in 3D. A vertex is two texels: its position as a fraction of the box, and its normal,
// whose w is 1 if the surface is two-sided.
#include "draw/view.glsl"

uniform samplerBuffer corners;

out vec3 place;
out vec4 normal;

void main() {
    place = view.boxLow.xyz + texelFetch(corners, 2 * gl_VertexID).xyz * view.boxSize.xyz;
    normal = texelFetch(corners, 2 * gl_VertexID + 1);
    gl_Position = view.clipFromPlace * vec4(place, 1.0);
}
