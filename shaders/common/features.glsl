// A scene's kernels contain only the features that it uses. Shader code tests for one with HAS(FEATURE_...).
const uint FEATURE_WRAP = 1U;
const uint FEATURE_SOFT = 2U;
const uint FEATURE_FOOD = 4U;
const uint FEATURE_SLOPE = 8U;
const uint FEATURE_GROUND = 16U;
const uint FEATURE_SPECIES = 32U;
const uint FEATURE_FIELD = 64U;  // the distance field of the static obstacles
const uint FEATURE_MOVING_OBSTACLES = 131072U;
const uint FEATURE_OBSTACLES = FEATURE_FIELD | FEATURE_MOVING_OBSTACLES;
const uint FEATURE_WIND = 128U;
const uint FEATURE_CURL = 256U;
const uint FEATURE_POINTER = 512U;
const uint FEATURE_SHAPE = 524288U;
const uint FEATURE_NEAREST = 32768U;
const uint FEATURE_IDS = 1048576U;  // boids have been removed, so ids may differ from indices
// A backend turns this on for a step in which some cell is dense, and for boids that see very many cells.
const uint FEATURE_CROWDS = 65536U;

// A model turns these on from its own keys.
const uint FEATURE_FIXED_SUMS = 4194304U;  // a user's rule adds up as it did before rules version 3
const uint FEATURE_PERCH = 1024U;         // boids that reach the ground rest on it
const uint FEATURE_OLD_VELOCITY = 2048U;  // boids move by the velocity that they had before responding
const uint FEATURE_VARIATION = 16384U;    // each boid has a speed of its own
const uint FEATURE_FLIGHT = 262144U;      // boids fly as in models/flight.glsl, and react to the pointer themselves
// The shared code ignores these three, so another model may use them to guard expensive work of its own.
const uint FEATURE_VIEW_CONE = 4096U;
const uint FEATURE_DAMPING = 8192U;
const uint FEATURE_SPEED_OPTIONS = 2097152U;

// These features cost something for every pair, so the CPU also compiles a search without them.
const uint PAIR_FEATURES = FEATURE_SPECIES | FEATURE_VIEW_CONE | FEATURE_DAMPING | FEATURE_NEAREST | FEATURE_CROWDS;
