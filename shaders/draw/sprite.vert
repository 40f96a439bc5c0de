// One triangle a boid, half a pixel larger than its shape all round, for sprite.frag to smooth.
#include "draw/listed.glsl"

uniform float opacity;
// In 3D, by species: the mesh's areas along its own axes, if it is 1 long; then 1 for a built-in bird.
uniform vec4 silhouettes[8];

noperspective out vec3 edges;  // in pixels: the distance inside each edge; for a disc, from its middle
flat out vec4 color;
flat out vec2 finish;  // a disc's radius or 0, and the outline's width

#if DIM == 3
// A sprite that stands in for a mesh: its length and half width in pixels, and its colour.
struct Likeness {
    vec2 size;
    vec4 color;
};

// With as much ink as the mesh gives, and lit as the part of it that faces the eye.
Likeness trueLikeness(Look look, mat3 bearing, vec3 toEye, float pixels, vec3 color) {
    vec3 areas = silhouettes[look.species].xyz;
    if (silhouettes[look.species].w > 0.0) {
        areas.y *= 1.0 - 0.45 * tuckOf(look);
        // Raised or lowered wings show less from above, and more from the side.
        float lift = abs(sin(0.6 * flapOf(look, bearing)));
        areas.xy = vec2(areas.x + 0.45 * lift * areas.y, areas.y * sqrt(1.0 - 0.8 * lift * lift));
    }
    vec3 seen = toEye * bearing;
    float area = length(areas * seen) * pixels * pixels;
    float along = max(pixels * sqrt(max(1.0 - seen.z * seen.z, 0.0)), max(sqrt(area), 1.0));
    // Smooth edges would swell a sliver, so it is drawn wider and fainter.
    float halfWidth = max(area / along, 0.6);
    vec3 normal = normalize(bearing * (areas * areas * seen) + 1e-9 * toEye);
    return Likeness(vec2(along, halfWidth), vec4(lit(color, normal), area / (along * (halfWidth + 0.06))));
}

// Far birds are bolder than life. They show more wing from above or below, which darkens a turning flock.
Likeness boldLikeness(Look look, mat3 bearing, vec3 toEye, float pixels, vec3 color) {
    float halfWidth = pixels * (0.2 + 0.36 * abs(dot(bearing[1], toEye)) + 0.08 * flapOf(look, bearing));
    return Likeness(vec2(0.8 * pixels, halfWidth), vec4(0.85 * color, 1.0));
}
#endif

void main() {
    int slot = slotOfVertex(3);
    int corner = gl_VertexID % 3;
    Look look = lookAt(max(slot, 0));
    vec4 clip = view.clipFromPlace * vec4(look.place, 1.0);
    float truePixels = pixelsOf(look, clip);
    float pixels = max(truePixels, SHORTEST_SPRITE);
    bool isDisc = shapeOf(look) == SHAPE_DISC;
    bool hidden = slot < 0 || shapeOf(look) == SHAPE_NONE;
    color = vec4(colorOf(look, max(slot, 0)), opacity);

    vec4 ahead = view.clipFromPlace * vec4(look.heading, 0.0);
    vec2 forward = normalize((ahead.xy * clip.w - clip.xy * ahead.w) * view.tile.xy + vec2(1e-12, 0.0));
    float halfWidth = 0.25 * pixels;
#if DIM == 3
    hidden = hidden || clip.w <= 0.0 || (!isDisc && truePixels >= SHORTEST_MESH);
    mat3 bearing = bearingOf(look, max(slot, 0));
    vec3 toEye = normalize(view.eye.xyz - look.place);
    Likeness real = trueLikeness(look, bearing, toEye, pixels, color.rgb);
    Likeness bold = boldLikeness(look, bearing, toEye, pixels, color.rgb);
    bool isBold = silhouettes[look.species].w > 0.0 && !isTrueToLife(look);
    float realism = isDisc ? 0.0 : isBold ? smoothstep(0.3 * SHORTEST_MESH, SHORTEST_MESH, truePixels) : 1.0;
    color = mix(bold.color, real.color, realism);
    // One that is enlarged to stay visible is fainter; if it is true to life, by just as much.
    float shrink = truePixels / pixels;
    color = vec4(arriving(color.rgb, look.place), color.a * opacity * (isTrueToLife(look) ? shrink * shrink : sqrt(shrink)));
    halfWidth = mix(bold.size.y, real.size.y, realism);
    if (!isDisc) pixels = mix(bold.size.x, real.size.x, realism);
#else
    color.rgb = inLayer(color.rgb);
#endif

    vec2 local;
    if (isDisc) {
        float radius = 0.5 * pixels;
        local = (radius + 0.5) * (corner == 0 ? vec2(2.0, 0.0) : vec2(-1.0, corner == 1 ? 1.7321 : -1.7321));
        edges = vec3(local, 0.0);
        finish.x = radius;
    } else {
        // Scaling about the centre of the inscribed circle moves all three edges out alike.
        float side = length(vec2(pixels, halfWidth));
        float inradius = pixels * halfWidth / (side + halfWidth);
        float growth = 1.0 + 0.5 / inradius;
        vec2 center = vec2(inradius - 0.5 * pixels, 0.0);
        vec2 tight = corner == 0 ? vec2(0.5 * pixels, 0.0) : vec2(-0.5 * pixels, corner == 1 ? halfWidth : -halfWidth);
        local = center + (tight - center) * growth;
        edges = vec3(equal(ivec3(corner), ivec3(0, 1, 2))) * growth * pixels * (corner == 0 ? 1.0 : 2.0 * halfWidth / side) - 0.5;
        finish.x = 0.0;
    }
    finish.y = view.outline * pixels / 13.0;
    vec2 offset = forward * local.x + vec2(-forward.y, forward.x) * local.y;
    gl_Position = hidden ? NOWHERE : vec4(clip.xyz / clip.w + vec3(2.0 * offset / view.tile.xy, 0.0), 1.0);
}
