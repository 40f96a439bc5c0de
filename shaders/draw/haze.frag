// Draws the cells of a 3D world as a haze, by marching each pixel's ray through one slab of the view. A cell's opacity
// is that of a layer as thick as it is.
#include "draw/cells.glsl"

in vec2 clip;

uniform vec3 rayAhead;  // a ray is this plus the clip coordinates times the next two; it gains a depth of 1
uniform vec3 rayRight;
uniform vec3 rayUp;
uniform float nearest;  // the depth at which the slab starts
uniform float spacing;  // in depth, from one sample to the next
uniform int samples;

out vec4 fragment;

vec4 paintAround(vec3 place) {
    ivec3 low = ivec3(floor(place));
    vec3 past = place - floor(place);
    ivec2 xs = ivec2(insideGrid(low.x, cellCounts.x), insideGrid(low.x + 1, cellCounts.x));
    ivec2 ys = ivec2(insideGrid(low.y, cellCounts.y), insideGrid(low.y + 1, cellCounts.y)) * int(cellCounts.x);
    ivec2 zs = ivec2(insideGrid(low.z, cellCounts.z), insideGrid(low.z + 1, cellCounts.z)) * int(cellCounts.x) * int(cellCounts.y);
    ivec4 rows = ys.xyxy + zs.xxyy;
    vec4 before = mix(mix(paintAt(rows.x + xs.x), paintAt(rows.x + xs.y), past.x), mix(paintAt(rows.y + xs.x), paintAt(rows.y + xs.y), past.x), past.y);
    vec4 after = mix(mix(paintAt(rows.z + xs.x), paintAt(rows.z + xs.y), past.x), mix(paintAt(rows.w + xs.x), paintAt(rows.w + xs.y), past.x), past.y);
    return mix(before, after, past.z);
}

void main() {
    vec3 cellsPerUnit = cellCounts / view.boxSize.xyz;
    vec3 eye = (view.eye.xyz - view.boxLow.xyz) * cellsPerUnit;
    vec3 way = (rayAhead + clip.x * rayRight + clip.y * rayUp) * cellsPerUnit;
    vec3 perWay = 1.0 / mix(way, vec3(1e-12), lessThan(abs(way), vec3(1e-12)));
    vec3 entries = min(-eye * perWay, (cellCounts - eye) * perWay);
    vec3 exits = max(-eye * perWay, (cellCounts - eye) * perWay);
    // These two count samples from the slab's start.
    float entry = max((max(entries.x, max(entries.y, entries.z)) - nearest) / spacing, 0.0);
    float exit = min((min(exits.x, min(exits.y, exits.z)) - nearest) / spacing, float(samples));
    if (exit <= entry) discard;

    vec4 sum = vec4(0.0);
    for (int i = int(entry); float(i) < exit; ++i) {
        // The first and last samples are cut to the box, or its faces would show bands.
        float from = max(float(i), entry);
        float to = min(float(i + 1), exit);
        vec4 paint = paintAround(eye + way * (nearest + 0.5 * (from + to) * spacing) - 0.5);
        float thickness = (to - from) * spacing * length(way) * opacity;
        float amount = LIGHTING == ADDED_LIGHT ? paint.a * thickness : (1.0 - sum.a) * (1.0 - pow(1.0 - min(paint.a, 0.999), thickness));
        sum += vec4(paint.rgb / max(paint.a, 1e-9), 1.0) * amount;
    }
    fragment = asDrawn(sum);
}
