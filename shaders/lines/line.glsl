// Places one triangle round a line, which line.frag then cuts out of it. That costs less than the two of a quad.

flat out vec4 ends;  // xy: the start; zw: the end; both in pixels
flat out vec4 color;
flat out float halfWidth;

// Snaps to a subpixel grid as a rasterizer does, so that a line starts exactly where the one before it ended.
vec2 pixelOf(vec4 clip, vec2 tile) {
    return round((clip.xy / clip.w + 1.0) * tile * 128.0) / 256.0;
}

// `from` and `to` are in clip space, and the width is in pixels. A line with no opacity is left out.
void drawLine(vec4 from, vec4 to, vec2 tile, float width, vec4 paint) {
    int corner = gl_VertexID % 3;
    ends = vec4(pixelOf(from, tile), pixelOf(to, tile));
    vec2 way = ends.zw - ends.xy;

    // A line thinner than a pixel is drawn a pixel wide and fainter.
    halfWidth = 0.5 * max(width, 1.0);
    color = vec4(paint.rgb, paint.a * min(width, 1.0));

    // The triangle is twice as long and wide as the line, with a margin for the rounding of its corners.
    const float MARGIN = 1.0 / 64.0;
    vec2 forward = normalize(way + vec2(1e-12, 0.0));
    vec2 side = vec2(-forward.y, forward.x) * (2.0 * halfWidth + 1.0);
    vec2 offset = corner == 0 ? 2.0 * way + 3.0 * MARGIN * forward : (corner == 1 ? side : -side) - MARGIN * forward;
    float depth = corner == 0 ? 2.0 * to.z / to.w - from.z / from.w : from.z / from.w;
    bool isInFront = min(from.z + from.w, to.z + to.w) > 0.0;
    bool shown = paint.a > 0.0 && isInFront && way != vec2(0.0);
    gl_Position = shown ? vec4(2.0 * (ends.xy + offset) / tile - 1.0, depth, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
