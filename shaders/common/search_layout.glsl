// The grids that the flock is sorted into. Like constants.glsl, this serves C++ and a std140 uniform block.
// docs/architecture.md has pictures, and says what a kin and a tier are.

const int MOST_TIERS = 8;
const int MOST_GRIDS = 64;

// A rank word holds a boid's place in its bin in the bits of an id, and above them its standing.
const uint SAMPLE_INFO_BIT = 24U;
// A standing holds the power of two that is the boid's weight, its tier, and whether its cell was sampled.
const uint WEIGHT_POWER_MASK = 0xFU;
const uint TIER_BIT = 4U;
const uint WAS_SAMPLED = 0x80U;

// One term with this weight just fits in a sum's low word.
const int LARGEST_WEIGHT_POWER = 13;

// The count of each bin of a crowded cell starts at this. So the bins' starts, above their slots, count such bins,
// and show a search whether it need look into the next tier. That count runs over after MOST_MARKS.
const uint CROWD_MARK = 0x2000000U;
const uint SLOT_MASK = 0x1FFFFFFU;
const int MOST_MARKS = 127;

// Beyond any distance, squared or not.
const float FARTHEST = 1e30F;
// A search is this much wider than asked, and then wider by this fraction of the box, to cover rounding.
const float RADIUS_SLACK = 1.0001F;
const float BOX_SLACK = 4.76837158e-7F;

const int MOST_NEAREST = 16;
// How much a search for the nearest widens when it finds too few.
const float WIDENING = 1.6F;
const float SMALLEST_RADIUS = 1e-9F;

struct Grid {
    ivec4 size;  // columns, rows and layers across the box
    vec4 binsPerUnit;
    vec4 unitsPerBin;

    // Its bins are a table. That of a fine grid is folded, so that places far apart share a bin.
    int firstBin;
    int bins;
    int tableColumns;
    float perTableColumn;
    int rowMask;  // all ones unless it is folded
    int layerStride;
    int columnShift;  // a cell is 1 << columnShift columns
    uint species;     // those in it, as their bits in a tag

    int denseAbove;  // a fuller cell needs FEATURE_CROWDS
    int crowdLimit;  // a fuller cell keeps only a sample, and passes the rest to the next tier
    int sampleSize;
    int thins;  // 0 if those that it passes on are still seen from any distance

    float range;              // that its cells suit
    float unweightedSquared;  // a nearer boid counts once, because the next tier shows those that it stands for
    float visibleSquared;
    float spacing;  // between boids along a row, if they were spread evenly; 0 if it is folded
};

struct SearchLayout {
    Grid grids[MOST_GRIDS];          // by tier, and then by kin
    vec4 seenFrom[2 * MOST_GRIDS];  // for each grid, how far each species looks into it; 0 for not at all

    int speciesGroups;
    int tiers;
    int nearest;
    int isUnweighted;  // flock.sampling

    // While no cell is dense, near-sighted boids need no FEATURE_CROWDS. They are sorted before the others, which
    // see too many cells.
    int nearSightedCapacity;
    uint nearSightedSpecies;  // a bit for each
    uint groupsOfSpecies;  // four bits each
    int unused;
};
