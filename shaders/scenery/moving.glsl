// One moving obstacle, as in common/moving_obstacles.glsl.
uniform vec3 middle;  // as a place
uniform vec4 halves;  // w: the rounding's radius
uniform vec2 turn;    // its cosine and sine

mat2 turning() {
    return mat2(turn.x, turn.y, -turn.y, turn.x);
}
