// Averages four filtered samples around a point. Both `point` and `reach` are in texels.
vec4 softened(sampler2D picture, vec2 point, float reach) {
    vec2 texel = 1.0 / vec2(textureSize(picture, 0));
    vec4 sides = (point.xyxy + vec4(-reach, -reach, reach, reach)) * texel.xyxy;
    return 0.25 * (textureLod(picture, sides.xy, 0.0) + textureLod(picture, sides.xw, 0.0) +
                   textureLod(picture, sides.zy, 0.0) + textureLod(picture, sides.zw, 0.0));
}
