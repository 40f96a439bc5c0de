// The grids that the flock is sorted into. Like constants.glsl, this serves C++ and a std140 uniform block.
// docs/architecture.md has diagrams, and explains species groups and tiers.

const int MAX_TIERS = 8;
const int MAX_GRIDS = 64;

// A rank word holds a boid's rank within its bin in the bits of INDEX_MASK, and its sample info above them.
const uint SAMPLE_INFO_BIT = 24U;
// Sample info holds the base-2 logarithm of the boid's weight, its tier, and whether its cell was sampled.
const uint WEIGHT_POWER_MASK = 0xFU;
const uint TIER_BIT = 4U;
const uint WAS_SAMPLED = 0x80U;

// A one-word sum cannot overflow while no cell holds more boids than this.
const int LARGEST_PLAIN_CROWD = 1024;
// One term with this weight just fits in a sum's low word.
const int LARGEST_WEIGHT_POWER = 13;

// The count of each bin of a crowded cell starts at CROWD_MARK. After the scan, the high bits of the bins' starts
// therefore count such bins, and tell a search whether to enter the next tier. They overflow after MAX_MARKS.
const uint CROWD_MARK = 0x2000000U;
const uint SLOT_MASK = 0x1FFFFFFU;
const int MAX_MARKS = 127;

// Larger than any distance or squared distance.
const float FARTHEST = 1e30F;
// To cover rounding, a search radius is multiplied by RADIUS_SLACK and then widened by BOX_SLACK of the box.
const float RADIUS_SLACK = 1.0001F;
const float BOX_SLACK = 4.76837158e-7F;

const int MAX_NEAREST = 16;
// A search for the nearest multiplies its radius by this when it finds too few.
const float WIDENING = 1.6F;
const float SMALLEST_RADIUS = 1e-9F;

struct Grid {
    ivec4 size;  // columns, rows and layers across the box
    vec4 binsPerUnit;
    vec4 binsPerLevel;
    vec4 columnsPerBin;  // the length of a bin on each axis
    vec4 slack;          // BOX_SLACK, in bins

    // The bins form a table. A fine grid's table is folded, so that distant places share a bin.
    int firstBin;
    int bins;
    int tableColumns;
    float perTableColumn;
    int rowMask;  // all ones unless it is folded
    int layerStride;
    int columnShift;  // a cell is 1 << columnShift columns
    uint species;     // the species in this grid, as their bits in a tag

    int denseAbove;  // on the CPU, a fuller cell needs FEATURE_CROWDS
    int crowdLimit;  // a fuller cell keeps only a sample, and passes the rest to the next tier
    int sampleSize;
    int thins;  // 1 if it samples crowds; 0 if the boids that it passes on stay visible from any distance

    float range;              // the search radius that its cells are sized for
    float unweightedSquared;  // a nearer boid has a weight of 1, because the next tier shows those it represents
    float visibleSquared;
    float spacing;  // between boids along a row, if they were spread evenly; 0 if it is folded
};

struct SearchLayout {
    Grid grids[MAX_GRIDS];          // by tier, and then by species group
    vec4 seenFrom[2 * MAX_GRIDS];  // for each grid, how far each species looks into it; 0 for not at all

    int speciesGroups;
    int tiers;
    int nearest;
    int isUnweighted;  // flock.sampling

    // While no cell is dense, the CPU steps near-sighted boids without FEATURE_CROWDS. They are sorted ahead of the
    // far-sighted ones, which see too many cells to do without it.
    uint nearSightedSpecies;  // one bit per species
    uint groupsOfSpecies;  // the group of each species, in four bits
    int unused;
    int alsoUnused;
};
