// Reads the colours that a rule has given its cells.
#include "draw/view.glsl"

uniform usamplerBuffer /* of uvec2 */ cellPaints;
uniform vec3 cellCounts;
uniform float opacity;

// Returns a place that may be past an edge as one that is not.
int insideGrid(int place, float count) {
    return view.anchor.w == 1U ? place - int(count * floor((float(place) + 0.5) / count)) : clamp(place, 0, int(count) - 1);
}

// The colour is premultiplied by its opacity, so that a transparent cell does not tint those beside it.
vec4 paintAt(int cell) {
    uvec2 halves = texelFetch(cellPaints, cell).xy;
    vec4 color = vec4(ivec4(halves.xxyy >> uvec4(0U, 16U, 0U, 16U) & 0xFFFFU)) * (1.0 / 65535.0);
    return vec4(color.rgb * color.a, color.a);
}

// Converts a premultiplied sRGB colour for the flock's layer.
vec4 asDrawn(vec4 paint) {
    return vec4(inLayer(paint.rgb / max(paint.a, 1e-9)), 1.0) * paint.a;
}
