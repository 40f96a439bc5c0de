#include "scenery/map.glsl"
#include "scenery/moving.glsl"
#include "scenery/rock.glsl"

in vec2 offset;

uniform float margin;  // how far boids can go outside the world's box, as a fraction of its size

out vec4 fragment;

float pixelsOutside(vec2 at) {
    vec2 excess = abs(at * turning()) - halves.xy;
    return (length(max(excess, 0.0)) + min(max(excess.x, excess.y), 0.0) - halves.w) * view.tile.z;
}

void main() {
    vec2 fraction = (middle.xy + offset - view.boxLow.xy) / view.boxSize.xy;
    float past = pastBox(fraction);
    float strength = past > margin ? 0.0 : past > 0.0 ? 0.2 : 1.0;
    fragment = strength * rockAt(pixelsOutside(offset), pixelsOutside(offset + towardLight()), offset);
}
