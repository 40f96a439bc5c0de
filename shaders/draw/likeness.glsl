// In 3D, a distant boid is drawn as an impostor: a sprite that approximates its mesh.
#include "draw/look.glsl"

// For each species, xyz holds the silhouette areas of its mesh at unit length, and w is 1 for a built-in bird.
uniform vec4 silhouettes[8];

#if DIM == 3
// A sprite's length and half width in pixels, and its colour.
struct Likeness {
    vec2 size;
    vec4 color;
};

// Covers the same area as the mesh would, and is lit like the part of the mesh that faces the eye.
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
    // Antialiasing would thicken a sliver, so it is drawn wider and fainter instead.
    float halfWidth = max(area / along, 0.6);
    vec3 normal = normalize(bearing * (areas * areas * seen) + 1e-9 * toEye);
    return Likeness(vec2(along, halfWidth), vec4(lit(color, normal), area / (along * (halfWidth + 0.06))));
}

// Draws a bird larger than life. It shows more wing from above or below, which darkens a turning flock.
Likeness boldLikeness(Look look, mat3 bearing, vec3 toEye, float pixels, vec3 color) {
    float halfWidth = pixels * (0.2 + 0.36 * abs(dot(bearing[1], toEye)) + 0.08 * flapOf(look, bearing));
    return Likeness(vec2(0.8 * pixels, halfWidth), vec4(0.85 * color, 1.0));
}

// `plain` is the boid as it would be drawn in 2D. `truePixels` is its length before any enlarging.
Likeness likenessOf(Look look, int slot, Likeness plain, float truePixels) {
    float pixels = plain.size.x;
    mat3 bearing = bearingOf(look, slot);
    vec3 toEye = normalize(view.eye.xyz - look.place);
    Likeness real = trueLikeness(look, bearing, toEye, pixels, plain.color.rgb);
    Likeness bold = boldLikeness(look, bearing, toEye, pixels, plain.color.rgb);
    bool isDisc = shapeOf(look) == SHAPE_DISC;
    bool isBold = silhouettes[look.species].w > 0.0 && !isTrueToLife(look);
    float realism = isDisc ? 0.0 : isBold ? smoothstep(0.3 * SHORTEST_MESH, SHORTEST_MESH, truePixels) : 1.0;
    vec4 color = mix(bold.color, real.color, realism);
    // A boid that is enlarged to stay visible is drawn fainter. A realistic one fades in proportion to its area.
    float shrink = truePixels / pixels;
    float opacity = color.a * plain.color.a * (isTrueToLife(look) ? shrink * shrink : sqrt(shrink));
    return Likeness(isDisc ? plain.size : mix(bold.size, real.size, realism), vec4(arriving(color.rgb, hazeAt(look.place)), opacity));
}
#endif
