// Cuts a line out of its triangle. The sides are smooth, and the ends are sharp so that successive lines join.
flat in vec4 ends;
flat in vec4 color;
flat in float halfWidth;

out vec4 fragment;

void main() {
    vec2 way = ends.zw - ends.xy;
    vec2 offset = gl_FragCoord.xy - ends.xy;
    float across = abs(offset.x * way.y - offset.y * way.x) * inversesqrt(dot(way, way));
    float coverage = min(halfWidth + 0.5 - across, 1.0);
    if (coverage <= 0.0 || dot(offset, way) < 0.0 || dot(gl_FragCoord.xy - ends.zw, way) >= 0.0) discard;
    fragment = vec4(color.rgb, 1.0) * color.a * coverage;
}
