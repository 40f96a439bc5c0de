// Finds the spans of the sorted flock that lie within a radius of a boid, in one grid. The bins of a row are
// contiguous, so each row is one span, cut to the chord that the radius makes across it. Three rows are walked in one
// loop, which keeps threads with different spans from diverging. The spans need only be conservative, not exact. The
// arithmetic is `precise` anyway, so that any fused operation in a kernel's machine code indicates a fault.

layout(binding = BIN_STARTS_UNIT) uniform usamplerBuffer binStarts;

// Without these features there is one grid, and the cells next to a boid's own hold all that it can see.
const bool WALKS_FAR = HAS_ALWAYS(FEATURE_SPECIES | FEATURE_NEAREST | FEATURE_CROWDS);

// Where gather() is long, or few pairs count, the pair loop only marks the pairs that need it.
#ifndef HAS_LONG_GATHER
#define HAS_LONG_GATHER false
#endif
#ifndef HAS_SEPARATION
#define HAS_SEPARATION true
#endif
const bool DEFERS_GATHER = HAS_LONG_GATHER || NEAREST > 0;

// In a browser, SwiftShader would take minutes to compile a crowd's pairs four at a time.
#ifdef WEBGPU
const bool TAKES_CROWDS_SINGLY = true;
#else
const bool TAKES_CROWDS_SINGLY = FOR_HARDWARE != 0;
#endif
// The pair loop takes a group of adjacent slots at a time, which shares its overhead, lets the fetches overlap and
// stretches llvmpipe's limit on iterations. A hardware GPU has too few registers for that with a crowd's wide sums.
const int PAIRS_IN_GROUP = HAS_ALWAYS(FEATURE_CROWDS) && !DEFERS_GATHER && TAKES_CROWDS_SINGLY ? 1 : SLOTS_PAST_END + 1;

// A range of rows or layers. In a wrapped world it may run past either end of the grid.
struct Window {
    int first;
    int last;
    float place;          // the boid's coordinate from the middle of the first
    float columnsPerBin;  // 0 if the window goes all the way round, so that no gap is known
};

// All its lengths are in columns.
struct Walk {
    Window rows;  // empty if the whole grid is taken as one span
    Window layers;
    vec2 origins;  // what a chord is subtracted from, and added to, to give the ends of its bins in the table
    float seam;    // added to a column that wraps around the table's edge; 0 if none is within reach
    bool hasMetCrowd;  // if set, the next tier may hold boids in range

    // These locate the next three spans.
    int row;  // from the first of its window
    int layer;
    float shift;  // 0, and then the seam
};

// Three spans that are walked as one: where each ends in the walk, and the offset from there to its slots. Each one
// starts a new group of pairs.
struct Spans {
    ivec3 ends;
    ivec3 shifts;
    ivec3 rows;
    int layer;  // -1 for the whole grid
    float squaredRadius;  // in world units; no farther boid matters
};

Window windowOf(Grid grid, int axis, float place, float radius) {
    int size = grid.size[axis];
    precise float bins = min(radius * grid.binsPerUnit[axis], float(size)) + grid.slack[axis];
    precise vec2 reached = place + vec2(-bins, bins);
    ivec2 ends = WALKS_FAR ? ivec2(floor(reached)) : int(place) + ivec2(-1, 1);
    // The three near rows are always taken, and those that do not exist are empty.
    bool isFixed = !WALKS_FAR && axis == 1;
    bool goesRound = !isFixed && HAS(FEATURE_WRAP) && ends.y - ends.x >= size;
    if (!isFixed && !HAS(FEATURE_WRAP)) ends = clamp(ends, 0, size - 1);
    if (goesRound) ends = ivec2(0, size - 1);
    precise float fromFirst = place - float(ends.x) - 0.5;
    return Window(ends.x, ends.y, fromFirst, goesRound ? 0.0 : grid.columnsPerBin[axis]);
}

ivec2 slotsOfBins(ivec2 bins, inout bool hasMetCrowd) {
    uvec2 starts = uvec2(texelFetch(binStarts, bins.x).x, texelFetch(binStarts, bins.y).x);
    if (!HAS(FEATURE_CROWDS)) return ivec2(starts);
    hasMetCrowd = hasMetCrowd || starts.y - starts.x >= CROWD_MARK || bins.y - bins.x > MAX_MARKS;
    return ivec2(starts & SLOT_MASK);
}

ivec2 slotsOfBins(ivec2 bins) {
    bool unused = false;
    return slotsOfBins(bins, unused);
}

Walk walkFrom(Grid grid, Position position, float radius) {
    Vec place = placeIn(grid, position);
    Walk walk;
    walk.rows = windowOf(grid, 1, place.y, radius);
    walk.layers = DIM == 2 ? Window(0, 0, 0.0, 0.0) : windowOf(grid, DIM - 1, place[DIM - 1], radius);

    float columns = float(grid.tableColumns);
    precise float column = place.x - float(foldOf(grid, int(place.x)));
    precise float reach = radius * grid.binsPerUnit.x + 2.0 * grid.slack.x;
    precise float width = reach + reach + 1.0;
    bool wraps = HAS(FEATURE_WRAP) || isFolded(grid);
    // If the reach could wrap around to meet itself, whole rows are taken.
    bool goesRound = wraps && width >= columns;
    precise float spread = goesRound ? columns : grid.slack.x;
    precise vec2 origins = vec2(column - spread, column + (spread + 1.0));
    precise float toEdge = columns - column;
    walk.origins = origins;
    walk.seam = !wraps || goesRound ? 0.0 : column < reach ? columns : toEdge <= reach ? -columns : 0.0;

    // A grid is one span if it has fewer boids than there are rows to walk, or if they would cover its table.
    ivec2 slots = slotsOfBins(grid.firstBin + ivec2(0, grid.bins));
    precise float rows = float(walk.rows.last - walk.rows.first + 1) * float(walk.layers.last - walk.layers.first + 1);
    precise float bins = rows * min(width, columns);
    if (WALKS_FAR && (rows > float(slots.y - slots.x) || (isFolded(grid) && bins > float(grid.bins)))) {
        walk.rows.last = walk.rows.first - 1;
        walk.layers.last = walk.layers.first;
        walk.seam = 0.0;
    }
    walk.hasMetCrowd = false;
    walk.row = 0;
    walk.layer = 0;
    walk.shift = 0.0;
    return walk;
}

bool goesOn(Walk walk) {
    return DIM == 2 && !WALKS_FAR ? walk.shift != 0.0 : walk.layers.first + walk.layer <= walk.layers.last;
}

int wrapped(int index, int size) {
    return HAS(FEATURE_WRAP) ? int(min(min(uint(index + size), uint(index)), uint(index - size))) : index;
}

float squaredGap(Grid grid, int axis, Window window, int index) {
    precise float gap = max(abs(window.place - float(index)) - (0.5 + grid.slack[axis]), 0.0) * window.columnsPerBin;
    precise float squared = gap * gap;
    return squared;
}

// Returns the row of one of the next three spans, from the first of its window. A near walk takes the boid's own row and
// then the nearer of the others, so that the threads of a warp meet their close neighbours together.
int rowOfSpan(Walk walk, int span) {
    if (WALKS_FAR) return walk.row + span;
    return span == 0 ? 1 : (walk.rows.place < 1.0) == (span == 1) ? 0 : 2;
}

// Returns the range of bins of one of the next three spans. `room` is the squared radius minus the squared gap to the layer.
ivec2 binsIn(Grid grid, Walk walk, int span, float room, out int gridRow) {
    bool isOwn = !WALKS_FAR && span == 0;
    int row = walk.rows.first + rowOfSpan(walk, span);
    bool exists = WALKS_FAR ? row <= walk.rows.last : HAS(FEATURE_WRAP) ? grid.size.y > 1 : uint(row) < uint(grid.size.y);
    gridRow = isOwn ? row : wrapped(row, grid.size.y);

    precise float squaredChord = isOwn ? room : room - squaredGap(grid, 1, walk.rows, rowOfSpan(walk, span));
    precise float chord = sqrt(max(squaredChord, 0.0));
    precise vec2 reached = walk.origins + walk.shift + vec2(-chord, chord);
    ivec2 ends = ivec2(clamp(reached, 0.0, float(grid.tableColumns)));
    int first = firstBinOfRow(grid, gridRow, wrapped(walk.layers.first + walk.layer, grid.size.z));
    return (isOwn && DIM == 2) || ((isOwn || exists) && squaredChord >= 0.0) ? ends + first : ivec2(0);
}

int roundedUpToGroup(int pairs) {
    return (pairs + PAIRS_IN_GROUP - 1) & -PAIRS_IN_GROUP;
}

// `radius` may have shrunk since the walk began.
Spans nextSpans(Grid grid, inout Walk walk, float radius) {
    precise float reach = radius * grid.binsPerUnit.x;
    precise float room = reach * reach - (DIM == 2 ? 0.0 : squaredGap(grid, DIM - 1, walk.layers, walk.layer));
    bool takesWholeGrid = WALKS_FAR && walk.rows.first > walk.rows.last;
    precise float squaredRadius = min(radius * radius, 0.5 * FARTHEST);
    Spans spans;
    spans.squaredRadius = squaredRadius;
    ivec2 firstBins = binsIn(grid, walk, 0, room, spans.rows.x);
    ivec2 a = slotsOfBins(takesWholeGrid ? grid.firstBin + ivec2(0, grid.bins) : firstBins, walk.hasMetCrowd);
    ivec2 b = slotsOfBins(binsIn(grid, walk, 1, room, spans.rows.y), walk.hasMetCrowd);
    ivec2 c = slotsOfBins(binsIn(grid, walk, 2, room, spans.rows.z), walk.hasMetCrowd);
    spans.shifts.x = a.x;
    spans.ends.x = a.y - a.x;
    spans.shifts.y = b.x - roundedUpToGroup(spans.ends.x);
    spans.ends.y = b.y - spans.shifts.y;
    spans.shifts.z = c.x - roundedUpToGroup(spans.ends.y);
    spans.ends.z = c.y - spans.shifts.z;
    spans.layer = takesWholeGrid ? -1 : wrapped(walk.layers.first + walk.layer, grid.size.z);

    precise float shift = walk.seam - walk.shift;
    walk.shift = shift;
    bool endsLayer = shift == 0.0 && (!WALKS_FAR || walk.rows.first + walk.row + 2 >= walk.rows.last);
    if (WALKS_FAR) walk.row = endsLayer ? 0 : walk.row + (shift == 0.0 ? 3 : 0);
    walk.layer += int(endsLayer);
    return spans;
}

// Returns the component of `each` that belongs to the span with step i of the walk.
int pickFor(Spans spans, int i, ivec3 each) {
    return i < spans.ends.x ? each.x : i < spans.ends.y ? each.y : each.z;
}

// Returns the step at which the first span has this slot, or one far outside the walk.
int stepOfSlot(Spans spans, int slot) {
    int i = slot - spans.shifts.x;
    return uint(i) < uint(spans.ends.x) ? i : NO_SLOT;
}

// Rows of a folded grid share bins. This rejects a boid from another row, so that it is not visited twice.
bool isInItsRow(Grid grid, Spans spans, int i, Position position) {
    if (!isFolded(grid) || spans.layer < 0) return true;
    IVec at = toInt(placeIn(grid, position));
    return at.y == pickFor(spans, i, spans.rows) && (DIM == 2 || at[DIM - 1] == spans.layer);
}
