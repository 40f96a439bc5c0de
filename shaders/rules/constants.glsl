// What the host works out for each step. One definition serves C++ and the std140 uniform block, so
// it holds only four-vectors, and scalars in groups of four.

// In the order of the choices for `model` in the parameter table.
const int MODEL_STEER = 0;
const int MODEL_FORAGE = 1;
const int MODEL_ROOST = 2;
const int MODEL_VICSEK = 3;
const int MODEL_COUZIN = 4;

// A scene's kernels contain only the features that it uses.
const uint FEATURE_WRAP = 1U;
const uint FEATURE_SOFT = 2U;
const uint FEATURE_FOOD = 4U;
const uint FEATURE_SLOPE = 8U;
const uint FEATURE_GROUND = 16U;
const uint FEATURE_PERCH = 32U;
const uint FEATURE_VIEW_CONE = 64U;
const uint FEATURE_SPECIES = 128U;
const uint FEATURE_OBSTACLES = 256U;
const uint FEATURE_WIND = 512U;
const uint FEATURE_CURL = 1024U;
const uint FEATURE_POINTER = 2048U;
const uint FEATURE_DAMPING = 4096U;
const uint EVERY_FEATURE = 8191U;

// A position is 32 bits an axis. A wrapped world spans all of them, so offsets wrap by themselves. Any
// other spans this many quanta from 0, which leaves room for a soft edge's margin and a move past it.
const int WALLED_BOX = 1 << 29;

// A boid's tag is its id, with one bit above it for its species.
const uint ID_BITS = 24U;
const uint ID_MASK = 0xFFFFFFU;

// Boids that a crowd's sample leaves out are sorted into these bins, after the grid's cells.
const int HIDDEN_BINS = 4096;

const int WIND_WAVES = 6;

// What each random draw is for. A draw of several numbers takes up to eight in a row.
const uint DRAW_SAMPLE = 0U;
const uint DRAW_REST = 1U;
const uint DRAW_NOISE = 8U;
const uint DRAW_DIRECTION = 16U;
const uint DRAW_PLACE = 24U;
const uint DRAW_DODGE = 32U;

// Channels of the whole-flock totals; a vector takes three.
const int TOTAL_FLYING = 0;
const int TOTAL_FLYING_PLACE = 1;
const int TOTAL_FLYING_VELOCITY = 4;
const int TOTAL_HEADING = 7;
const int TOTAL_SPEED = 10;
const int TOTAL_PERCHED = 11;
const int TOTAL_CROWDED = 12;
const int TOTAL_NEIGHBORS = 13;
const int TOTAL_PLACE = 14;
const int TOTAL_PLACE_SINE = 17;
const int TOTAL_SPIN = 20;
const int TOTAL_CHANNELS = 24;

// The passes that fill them.
const int TALLY_FLIGHT = 0;
const int TALLY_SURVEY = 1;
const int TALLY_SPIN = 2;

// 1 as a share of a total.
const float TALLY_UNIT = 4194304.0F;

struct StepConstants {
    vec4 unitsPerQuantum;
    vec4 boxesPerUnit;

    // The search grid. Its x axis has 1 << columnShift columns to each cell that counts crowds.
    ivec4 gridSize;
    ivec4 gridWraps;
    vec4 reachInCells;

    // A target is its nearest position inside the world, plus the world units beyond that.
    uvec4 foodAnchor;
    vec4 foodBeyond;
    uvec4 pointerAnchor;
    vec4 pointerBeyond;

    ivec4 terrainSize;
    vec4 terrainMapping;  // texel = share of the box * xy + zw

    ivec4 fieldSize;
    vec4 fieldCellsPerBox;

    vec4 windVelocity;
    uvec4 windPhases[WIND_WAVES];  // xyz: turns a quantum; w: the phase now; both as shares of 2^32
    vec4 windAmplitudes[WIND_WAVES];

    uint randomKeyLow;  // from the seed and the step
    uint randomKeyHigh;
    int crowdLimit;
    int columnShift;

    float pairShare;       // the most that one neighbour adds to a sum
    float speedCeiling;    // no velocity component in the flock is larger
    float sharesPerSpeed;  // pairShare / speedCeiling
    float groundQuanta;    // terrain.height, where the box is WALLED_BOX high

    float fieldMargin;  // in boxes
    float fieldSkin;    // boids keep this far from obstacles, in world units
    int count;
    int gridCells;
};
