in vec2 coordinates;
in vec4 color;

uniform sampler2D picture;

out vec4 fragment;

void main() {
    vec4 straight = color * textureLod(picture, coordinates, 0.0);
    fragment = vec4(straight.rgb * straight.a, straight.a);
}
