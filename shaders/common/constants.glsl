// The constants that C++ computes for each step. One definition serves both C++ and the std140 uniform block, so it
// holds only four-vectors, and scalars in groups of four.

// Exact powers of two, and other numbers that the models share.
const float TWO_TO_THE_29 = 536870912.0F;
const float TWO_TO_THE_31 = 2147483648.0F;
const float TWO_TO_THE_32 = 4294967296.0F;
const float TWO_TO_THE_MINUS_24 = 5.96046448e-8F;
const float TWO_TO_THE_MINUS_29 = 1.86264515e-9F;
const float TWO_TO_THE_MINUS_32 = 2.32830644e-10F;
const float ONE_OVER_511 = 1.95694716e-3F;
const float ONE_OVER_32767 = 3.05185095e-5F;
const float ONE_OVER_65535 = 1.52590219e-5F;
const float JUST_UNDER_ONE = 0.99999994F;
const float RADIANS_PER_TURN = 6.28318531F;
const float TURNS_PER_RADIAN = 0.159154943F;
const float TURNS_PER_DEGREE = 2.77777778e-3F;
const float LOG_OF_TWO = 0.693147181F;
// Scaling by this keeps round distances off the boundaries between integers.
const float ODD_FACTOR = 0.9871F;

// A velocity component below this becomes zero, before it can reach the denormals that some drivers flush.
const float SMALLEST_SPEED = 1e-12F;

// A position has 32 bits per axis. A wrapped world spans the full range, so offsets wrap automatically. Any other world
// spans this many quanta from 0, which leaves room for a soft edge's margin and a move past it.
const int WALLED_BOX = 1 << 29;

// A boid's tag is its index in the flock, with one bit above it for its species.
const uint INDEX_BITS = 24U;
const uint INDEX_MASK = 0xFFFFFFU;

// This bit is set in a boid's neighbour count if its own cell was sampled.
const int NEIGHBORS_SAMPLED = 1 << 30;

const int MAX_MOVING_OBSTACLES = 64;
const int WIND_WAVES = 6;

// A shape's table starts with its homes, each of which is a cell's packed coordinates. The cells follow. Each holds a
// normal, and the number of its connected part in the bits above that.
const int SHAPE_HOMES = 1 << 16;
const uint SHAPE_HOME_BITS = 11U;
const uint SHAPE_PART_BIT = 24U;

// The purposes of random draws. A draw of several numbers uses up to eight consecutive purposes.
const uint DRAW_SAMPLE = 0U;
const uint DRAW_REST = 1U;
const uint DRAW_SHAPE = 2U;
const uint DRAW_NOISE = 8U;
const uint DRAW_DIRECTION = 16U;
const uint DRAW_PLACE = 24U;
const uint DRAW_DODGE = 32U;
const uint DRAW_MODEL = 40U;  // from here to 999, free for a model to use
const uint DRAW_TIER = 1000U;
const uint DRAW_TAKE = 1998U;
const uint DRAW_EAT = 1999U;
const uint DRAW_RULE = 2000U;  // from here up, for a user's rule

// The room for the uniform words of a user's rule, for the scene and all species together.
const int RULE_WORDS = 960;
// A rule's size() is clamped to this.
const float LARGEST_SIZE_FACTOR = 1000.0F;
// A boid that a rule has put farther away than this fraction of the world's width is not drawn flying there.
const float LONGEST_HOP = 0.02F;

// Why births have been refused, as bits.
const uint REFUSED_FOR_ROOM = 1U;
const uint REFUSED_FOR_IDS = 2U;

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
const int TOTAL_FINE_SPEED = 23;  // the rounding remainder of TOTAL_SPEED, multiplied by TALLY_UNIT
const int TOTAL_OF_SPECIES = 24;  // the boids of each of the eight species
const int TOTAL_CHANNELS = 32;
// The totals of a user's rule follow. Each has three channels, which models/rule_sums.glsl describes.
const int ALL_TOTAL_CHANNELS = TOTAL_CHANNELS + 3 * 16;

// The passes that compute the totals.
const int TALLY_FLIGHT = 0;
const int TALLY_SURVEY = 1;
const int TALLY_SPIN = 2;

// The totals are fixed-point, and this value represents 1.
const float TALLY_UNIT = 4194304.0F;
const float PER_TALLY_UNIT = 2.38418579e-7F;

struct StepConstants {
    vec4 unitsPerQuantum;
    vec4 boxesPerUnit;

    // A target is stored as its nearest position inside the world, plus the offset beyond that in world units.
    uvec4 foodAnchor;
    vec4 foodBeyond;
    uvec4 pointerAnchor;
    vec4 pointerBeyond;

    ivec4 terrainSize;
    vec4 terrainMapping;  // texel = fraction of the box * xy + zw

    ivec4 fieldSize;
    vec4 fieldCellsPerBox;

    uvec4 shapeAnchor;  // the shape's centre, stored as a target
    vec4 shapeBeyond;
    ivec4 shapeSize;  // in cells
    vec4 shapeCell;   // the size of a cell
    vec4 shapeCellsPerUnit;
    float shapeLeash;  // how far from its home a boid roams freely
    float shapeCruise;  // the speed at which it flies there
    float shapeStir;    // the speed at which it roams
    float shapeEddyPhase;

    vec4 windVelocity;
    uvec4 windPhases[WIND_WAVES];  // xyz: turns per quantum; w: the current phase; both as fractions of 2^32
    vec4 windAmplitudes[WIND_WAVES];

    uint randomKeyLow;  // from the seed and the step
    uint randomKeyHigh;
    uint seedKey;  // from the seed alone
    uint talliedTag;  // if not 0, the TOTAL_FLYING totals cover only the boid with this tag

    float largestTerm;       // the maximum that one neighbour adds to a sum
    float speedCeiling;    // no velocity component in the flock is larger
    float termPerSpeed;  // largestTerm / speedCeiling
    float groundQuanta;    // terrain.height, where the box is WALLED_BOX high

    float fieldMargin;  // in boxes
    float fieldSkin;    // boids keep this far from obstacles, in world units
    int movingObstacles;
    int stepCount;

    float perchSeconds;    // the minimum time on a perch
    float perchVariation;  // each rest is longer by a random fraction of this
    float takeoffSpeed;    // in units per second
    int windWaves;  // always WIND_WAVES; with a constant, a hardware GPU would load every wave into registers at once

    // The centre of each moving obstacle is stored as a target.
    uvec4 movingAnchors[MAX_MOVING_OBSTACLES];  // w: the soft faces that it reaches, two bits per axis
    vec4 movingBeyond[MAX_MOVING_OBSTACLES];
    vec4 movingHalves[MAX_MOVING_OBSTACLES];  // xyz: its half extents; w: its corner radius
    vec4 movingTurns[MAX_MOVING_OBSTACLES];   // the cosine and sine of its angle, and of its turn since the last step
    vec4 movingShifts[MAX_MOVING_OBSTACLES];  // how far a wall or box has moved since the last step
    uint movingBallsLow;                       // one bit per obstacle, set if it is a ball
    uint movingBallsHigh;
    uint wedgedPassThrough;  // all ones before rules version 3, where a wedged boid ignores every moving obstacle
    float speedCap;  // for a user's rule

    vec4 modelValues;  // filled in by Model::describe and Model::describeStep

    // These are for a user's rule, which works in world units.
    vec4 worldOrigin;
    vec4 worldSize;
    vec4 worldCenter;
    vec4 food;
    vec4 pointer;
    vec4 cellSize;
    vec4 cellsPerUnit;
    vec4 perCellCount;  // the reciprocals of the counts
    ivec4 cellCounts;
    int cellStride;  // from one field of a cell to its next, in words
    int cellWords;
    int lastTexel;  // of all the rule's pictures
    int capacity;
    int flockCount;  // as the run starts, if there are births or deaths
    int lastSpecies;
    int hasWildUniforms;  // 1 if one is too large or too small for the arithmetic of the GPU's lean kernel
    int ruleStride;       // the scene's words come first, and each species' are this many vectors on; 0 if all are alike
    uvec4 ruleWords[RULE_WORDS / 4];
};
