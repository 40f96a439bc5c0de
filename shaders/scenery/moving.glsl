// Describes one moving obstacle as a rounded box, as common/moving_obstacles.glsl does.
uniform vec3 middle;  // relative to the camera's center
uniform vec4 halves;  // xyz: the half extents; w: the corner radius
uniform vec2 turn;    // the cosine and sine of its rotation

mat2 turning() {
    return mat2(turn.x, turn.y, -turn.y, turn.x);
}
