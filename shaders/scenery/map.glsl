// Marks the edge of a 2D world.
#include "draw/view.glsl"

// Returns how far a point is outside the world's box. Both are fractions of the box.
float pastBox(vec2 fraction) {
    return max(abs(fraction.x - 0.5), abs(fraction.y - 0.5)) - 0.5;
}

// Returns the colour as it is shown outside the box.
vec3 dimmed(vec3 color) {
    return mix(color, view.background.rgb * 0.8, 0.8);
}
