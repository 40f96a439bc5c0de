// Draws the trail canvas, reprojected for another camera.
#include "draw/light.glsl"

in vec2 clip;

uniform sampler2D canvas;
uniform vec4 canvasAxes;  // where the clip coordinates' x and y point on the canvas
uniform vec2 canvasMiddle;
uniform float strength;

out vec4 fragment;

void main() {
    vec2 at = canvasMiddle + clip.x * canvasAxes.xy + clip.y * canvasAxes.zw;
    fragment = max(abs(at.x), abs(at.y)) > 1.0 ? vec4(0.0) : strength * textureLod(canvas, at * 0.5 + 0.5, 0.0);
#if LIGHTING != PLAIN
    float amount = LIGHTING == ADDED_LIGHT ? fragment.a : min(fragment.a, 1.0);
    // Added light covers nothing.
    fragment = vec4(decoded(fragment.rgb / max(fragment.a, 1e-20)), LIGHTING == ADDED_LIGHT ? 0.0 : 1.0) * amount;
#endif
}
