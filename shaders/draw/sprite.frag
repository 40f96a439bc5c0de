in vec3 edges;
flat in vec4 color;
flat in vec2 finish;

out vec4 fragment;

float coverage(vec3 inside) {
    vec3 each = clamp(inside + 0.5, 0.0, 1.0);
    return each.x * each.y * each.z;
}

void main() {
    vec3 inside = finish.x > 0.0 ? vec3(finish.x - length(edges.xy), 1e6, 1e6) : edges;
    float whole = coverage(inside);
    float filled = coverage(inside - finish.y);
    fragment = vec4(color.rgb * filled + (whole - filled), whole) * color.a;
}
