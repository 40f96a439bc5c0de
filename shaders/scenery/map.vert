// Draws one triangle that covers the whole tile, and finds where it lies in a 2D world.
#include "scenery/map.glsl"

out vec2 fraction;
// The colours of a blank backdrop, converted here once and not for each pixel.
flat out vec3 blankInside;
flat out vec3 blankOutside;

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
    fraction = ((view.placeFromClip * gl_Position).xy - view.boxLow.xy) / view.boxSize.xy;
    blankInside = inLayer(view.background.rgb);
    blankOutside = inLayer(dimmed(view.background.rgb));
}
