// The scene and camera parameters for drawing. One definition serves both C++ and the std140 block. A "place" is a
// position in world units relative to the camera's center, so that floats stay precise at any zoom.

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
// In 3D, a boid at least this many pixels long is drawn as a mesh, and a shorter one as a sprite.
const float SHORTEST_MESH = 7.0F;

struct ViewBlock {
    mat4 clipFromPlace;
    mat4 placeFromClip;
    vec4 eye;   // w: the distance at which haze is thick
    vec4 tile;  // xy: its size in pixels; z: pixels per unit, at a depth of 1; w: the whole picture's height

    uvec4 anchor;  // the fixed-point position nearest the camera's center; w: 1 if edges wrap
    vec4 anchorPlace;
    vec4 unitsPerQuantum;
    vec4 boxLow;
    vec4 boxSize;

    vec4 background;
    vec4 horizon;
    vec4 ground;  // w: the height of the hills
    vec4 rock;
    vec4 terrainMapping;  // texture coordinate = fraction of the box * xy + zw

    vec4 speciesColor[8];  // a: 1 if the species has its own colour
    vec4 speciesLook[8];   // x: length; y: shape; z: wing beats per second; w: 1 if it is true to life

    int hasObstacles;
    int terrainStyle;
    float outline;
    float topSpeed;

    float steepest;  // the maximum slope, in full heights per unit
    float stepsPerSecond;
    float blend;  // 0 is the previous state and 1 the current one; an open shutter can make it negative
    float seconds;

    float steadies;  // 1 to steady boids that oscillate; 0 if the model turns them at random
    int bankStride;  // the state words per boid if the first is its bank angle, and otherwise 0
    float clouds;
    float water;
};
