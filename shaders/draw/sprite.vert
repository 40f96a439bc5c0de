// Draws each boid as one triangle, in a single instanced draw call. There is no vertex buffer: a vertex works out which
// boid and which corner it is from its own number, and reads the buffers that the compute shader wrote.
#include "draw/listed.glsl"
#include "draw/likeness.glsl"

uniform float opacity;

// sprite.frag smooths the edges with these.
out vec3 edges;  // in pixels: the distance inside each edge; for a disc, from its middle
flat out vec4 color;
flat out vec2 finish;  // a disc's radius or 0, and the outline's width

// In pixels from the boid, with x forward: the nose, and then the two ends of the tail.
vec2 cornerOfTriangle(int corner, float pixels, float halfWidth) {
    vec2 tight = corner == 0 ? vec2(0.5 * pixels, 0.0) : vec2(-0.5 * pixels, corner == 1 ? halfWidth : -halfWidth);

    // Grow it by half a pixel all round, for smoothing. Scaling about its incentre moves all three edges out alike.
    float side = length(vec2(pixels, halfWidth));
    float inradius = pixels * halfWidth / (side + halfWidth);
    float growth = 1.0 + 0.5 / inradius;
    vec2 center = vec2(inradius - 0.5 * pixels, 0.0);
    edges = vec3(equal(ivec3(corner), ivec3(0, 1, 2))) * growth * pixels * (corner == 0 ? 1.0 : 2.0 * halfWidth / side) - 0.5;
    finish.x = 0.0;
    return center + (tight - center) * growth;
}

// A disc is cut out of the triangle round it.
vec2 cornerRoundDisc(int corner, float radius) {
    vec2 local = (radius + 0.5) * (corner == 0 ? vec2(2.0, 0.0) : vec2(-1.0, corner == 1 ? 1.7321 : -1.7321));
    edges = vec3(local, 0.0);
    finish.x = radius;
    return local;
}

// Projects the boid's heading through the camera, perspective included, and returns a unit vector in pixels.
vec2 headingOnScreen(Look look, vec4 clip) {
    vec4 ahead = view.clipFromPlace * vec4(look.heading, 0.0);
    return normalize((ahead.xy * clip.w - clip.xy * ahead.w) * view.tile.xy + vec2(1e-12, 0.0));
}

void main() {
    // Find the boid, and where it is on the screen. slotOfVertex() is negative for the spare vertices at the end.
    int listed = slotOfVertex(3);
    int slot = max(listed, 0);
    int corner = gl_VertexID % 3;
    Look look = lookAt(slot);
    vec4 clip = view.clipFromPlace * vec4(look.place, 1.0);
    bool isDisc = shapeOf(look) == SHAPE_DISC;
    bool hidden = listed < 0 || shapeOf(look) == SHAPE_NONE;

    // Give it its size, and its own hue.
    float truePixels = pixelsOf(look, clip);
    float pixels = max(truePixels, SHORTEST_SPRITE);
    float halfWidth = 0.25 * pixels;
    color = vec4(colorOf(look, slot), opacity * look.opacity);
#if DIM == 2
    color.rgb = inLayer(color.rgb);
#else
    hidden = hidden || clip.w <= 0.0 || (!isDisc && truePixels >= SHORTEST_MESH);
    Likeness likeness = likenessOf(look, slot, Likeness(vec2(pixels, halfWidth), color), truePixels);
    pixels = likeness.size.x;
    halfWidth = likeness.size.y;
    color = likeness.color;
#endif
    finish.y = view.outline * pixels / 13.0;

    // Place the corner as if the boid faced along x, and then rotate it so that the nose points forward.
    vec2 local = isDisc ? cornerRoundDisc(corner, 0.5 * pixels) : cornerOfTriangle(corner, pixels, halfWidth);
    vec2 forward = headingOnScreen(look, clip);
    vec2 offset = forward * local.x + vec2(-forward.y, forward.x) * local.y;
    gl_Position = hidden ? NOWHERE : vec4(clip.xyz / clip.w + vec3(2.0 * offset / view.tile.xy, 0.0), 1.0);
}
