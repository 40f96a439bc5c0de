// What drawing knows of the scene and the camera. One definition serves C++ and the std140 block.
// A "place" is in world units from the point looked at, so that floats stay precise at any zoom.

const int SHAPE_TRIANGLE = 0;
const int SHAPE_DISC = 1;
const int SHAPE_NONE = 2;

const int TERRAIN_RELIEF = 1;
const int TERRAIN_HEIGHT = 2;
const int TERRAIN_SLOPE = 3;
const int TERRAIN_HIDDEN = 4;
const int TERRAIN_NATURAL = 5;

// Smaller boids are drawn this many pixels long, so that they stay visible.
const float SHORTEST_SPRITE = 1.6F;
// In 3D a boid is a mesh from this many pixels long, and a sprite below.
const float SHORTEST_MESH = 7.0F;

struct ViewBlock {
    mat4 clipFromPlace;
    mat4 placeFromClip;
    vec4 eye;   // w: the distance at which haze is thick
    vec4 tile;  // xy: its size in pixels; z: pixels a unit, at a depth of 1; w: the whole picture's height

    uvec4 anchor;  // the position nearest the point looked at; w: 1 if edges wrap
    vec4 anchorPlace;
    vec4 unitsPerQuantum;
    vec4 boxLow;
    vec4 boxSize;

    vec4 background;
    vec4 horizon;
    vec4 ground;  // w: the height of the hills
    vec4 rock;
    vec4 terrainMapping;  // texture coordinate = fraction of the box * xy + zw

    vec4 speciesColor[8];  // a: 1 if it has its own
    vec4 speciesLook[8];   // x: length; y: shape; z: wing beats a second; w: 1 if it is true to life

    int hasObstacles;
    int terrainStyle;
    float outline;
    float topSpeed;

    float steepest;  // in full heights a unit
    float stepsPerSecond;
    float blend;  // from the previous state, 0, to the present one, 1; an open shutter reaches further back
    float seconds;

    float steadies;  // 1 unless a boid that turns right round does so by chance
    int bankStride;  // the state words of a boid, if the first is its bank; else 0
    float clouds;
    float water;
};
