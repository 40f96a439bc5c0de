// Draws a quad around a moving 2D obstacle and its shadow.
#include "scenery/moving.glsl"
#include "scenery/rock.glsl"

out vec2 offset;

void main() {
    int corner = gl_VertexID < 3 ? gl_VertexID : gl_VertexID - 2;
    float margin = halves.w + 16.0 * rockScale() / view.tile.z;
    offset = turning() * ((vec2(corner % 2, corner / 2) * 2.0 - 1.0) * (halves.xy + margin));
    gl_Position = view.clipFromPlace * vec4(middle.xy + offset, 0.0, 1.0);
}
