// Draws the strokes that record.frag has stored in a page, from any camera.
#include "bindings.glsl"
#include "lines/line.glsl"

uniform usampler2D page;
uniform int first;
uniform vec4 clipFromPlace[4];
uniform vec3 tile;  // xy: its size in pixels; z: pixels per unit, at a depth of 1
uniform float width;
uniform float opacity;

vec4 clipOf(uvec4 stored) {
    vec3 place = uintBitsToFloat(stored.xyz);
    return clipFromPlace[0] * place.x + clipFromPlace[1] * place.y + clipFromPlace[2] * place.z + clipFromPlace[3];
}

void main() {
    int stroke = first + gl_VertexID / 3;
    ivec2 texel = ivec2(2 * (stroke % STROKES_IN_ROW), stroke / STROKES_IN_ROW);
    uvec4 start = texelFetch(page, texel, 0);
    vec4 to = clipOf(texelFetch(page, texel + ivec2(1, 0), 0));
    vec4 paint = vec4(uvec4(start.w) >> uvec4(0U, 8U, 16U, 24U) & 0xFFU) / 255.0;
    drawLine(clipOf(start), to, tile.xy, width * tile.z / to.w, vec4(paint.rgb, paint.a * opacity));
}
