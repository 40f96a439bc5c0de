// Draws the backdrop of a 2D flock: the terrain and the obstacles.
#include "scenery/land.glsl"
#include "draw/ink.glsl"
#include "scenery/map.glsl"
#include "scenery/rock.glsl"

in vec2 fraction;

uniform sampler2D field;  // distances to obstacles
uniform vec2 fieldShape;  // x: the field's margin as a fraction of the box; y: the distance drawn as the surface

out vec4 fragment;

vec3 relief(Land land) {
    float weight = max(view.tile.w / 900.0, 0.8);
    vec3 color = mix(view.background.rgb, view.ground.rgb, 0.04 + 0.8 * pow(land.height, 1.9));
    float light = dot(normalize(vec3(land.slope * 1.7, 1.0)), normalize(vec3(-0.55, -0.65, 0.6)));
    color *= 0.52 + 0.82 * max(light, -0.1);
    float contour = 0.16 * lines(land.height * 20.0 + 0.5, weight) + 0.14 * lines(land.height * 5.0 + 0.125, 1.3 * weight);
    if (DRAWS(EXTRA_NATURAL_GROUND)) contour = 0.0;
    return mix(color, view.ground.rgb * 1.45, contour * (0.35 + land.height)) + dither();
}

vec3 withObstacles(vec3 color) {
    vec2 at = (fraction + fieldShape.x) / (1.0 + 2.0 * fieldShape.x);
    vec2 toLight = towardLight() / (view.boxSize.xy * (1.0 + 2.0 * fieldShape.x));
    vec2 outside = vec2(textureLod(field, at, 0.0).r, textureLod(field, at + toLight, 0.0).r) - fieldShape.y;
    vec4 rock = rockAt(outside.x * view.tile.z, outside.y * view.tile.z, fraction * view.boxSize.xy);
    return rock.rgb + color * (1.0 - rock.a);
}

void main() {
    vec3 color = view.background.rgb;
    if (!DRAWS(EXTRA_BLANK) && view.terrainStyle != TERRAIN_HIDDEN) {
        Land land = landFrom(texture(terrain, terrainCoordinate(fraction)), fraction);
        color = view.terrainStyle == TERRAIN_HEIGHT  ? vec3(land.height)
                : view.terrainStyle == TERRAIN_SLOPE ? slopeColor(land.slope)
                                                     : relief(land);
    }
    float past = pastBox(fraction);
    if (!DRAWS(EXTRA_BLANK) && view.hasObstacles != 0 && past < fieldShape.x) color = withObstacles(color);
    fragment = vec4(past > 0.0 ? dimmed(color) : color, 1.0);
}
