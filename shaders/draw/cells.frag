// Draws the cells of a 2D world. The filter is a tent that is as wide as a cell or a pixel, and becomes a Catmull-Rom
// spline as cells grow past a pixel or two, where a tent would show its corners.
#include "draw/cells.glsl"

in vec2 fraction;

uniform int taps;       // along each axis
uniform float radius;   // of the tent, in cells
uniform float rounding;  // 0 for the tent, and 1 for the spline

out vec4 fragment;

float weightAt(float offset) {
    float away = abs(offset);
    float spline = away < 1.0 ? 1.0 + away * away * (1.5 * away - 2.5) : 0.5 * (2.0 - away) * (2.0 - away) * (1.0 - away);
    return mix(max(1.0 - away / radius, 0.0), spline, rounding);
}

void main() {
    if (any(lessThan(fraction, vec2(0.0))) || any(greaterThan(fraction, vec2(1.0)))) discard;
    vec2 place = fraction * cellCounts.xy - 0.5;
    ivec2 first = ivec2(floor(place)) + 1 - taps / 2;
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (int y = first.y; y < first.y + taps; ++y) {
        int row = insideGrid(y, cellCounts.y) * int(cellCounts.x);
        float ofRow = weightAt(float(y) - place.y);
        for (int x = first.x; x < first.x + taps; ++x) {
            float weight = ofRow * weightAt(float(x) - place.x);
            sum += weight * paintAt(row + insideGrid(x, cellCounts.x));
            weights += weight;
        }
    }
    // The spline overshoots.
    float covered = clamp(sum.a / weights, 0.0, 1.0);
    fragment = asDrawn(vec4(clamp(sum.rgb / weights, 0.0, covered), covered)) * opacity;
}
