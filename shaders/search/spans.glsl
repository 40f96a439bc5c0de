// Finds the spans of the sorted flock that lie within a radius of a boid, in one grid. The bins of a row are
// contiguous, so each row is one span, cut to the chord that the radius makes across it. Three rows are walked in one
// loop, which keeps threads with different spans from diverging. The spans need only be conservative, not exact. The
// arithmetic is `precise` anyway, so that any fused operation in a kernel's machine code indicates a fault.

layout(binding = BIN_STARTS_UNIT) uniform usamplerBuffer binStarts;

// Without these features there is one grid, and the cells next to a boid's own hold all that it can see.
const bool WALKS_FAR = HAS_ALWAYS(FEATURE_SPECIES | FEATURE_NEAREST | FEATURE_CROWDS);

// A range of rows or layers. In a wrapped world it may run past either end of the grid.
struct Window {
    int first;
    int last;
    float place;        // the boid's coordinate, minus half a bin
    float unitsPerBin;  // 0 if the window goes all the way round, so that no gap is known
};

struct Walk {
    Window rows;  // empty if the whole grid is taken as one span
    Window layers;
    float column;  // the boid's coordinate across the table
    int seam;      // added to a column that wraps around the table's edge; 0 if none is within reach
    float spread;  // added to each chord, to take whole rows if the reach wraps all the way around
    bool hasMetCrowd;  // if set, the next tier may hold boids in range

    // These locate the next three spans.
    int row;
    int layer;
    int shift;  // 0, and then the seam
};

// Three spans that are walked as one: where each ends in the walk, and the offset from there to its slots.
struct Spans {
    ivec3 ends;
    ivec3 shifts;
    ivec3 rows;
    int layer;  // -1 for the whole grid
};

float slackOf(Grid grid, int axis) {
    precise float slack = float(grid.size[axis]) * BOX_SLACK;
    return slack;
}

float binsWithin(Grid grid, int axis, float radius) {
    precise float bins = min(radius * grid.binsPerUnit[axis], float(grid.size[axis])) + slackOf(grid, axis);
    return bins;
}

Window windowOf(Grid grid, int axis, float place, float radius) {
    int size = grid.size[axis];
    precise vec2 reached = place + vec2(-1.0, 1.0) * binsWithin(grid, axis, radius);
    ivec2 ends = WALKS_FAR ? ivec2(floor(reached)) : min(int(place), size - 1) + ivec2(-1, 1);
    bool goesRound = HAS(FEATURE_WRAP) && ends.y - ends.x >= size;
    if (!HAS(FEATURE_WRAP)) ends = clamp(ends, 0, size - 1);
    if (goesRound) ends = ivec2(0, size - 1);
    precise float fromMiddle = place - 0.5;
    return Window(ends.x, ends.y, fromMiddle, goesRound ? 0.0 : grid.unitsPerBin[axis]);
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
    precise float column = place.x - float(foldOf(grid, int(place.x)));
    walk.column = column;

    bool wraps = HAS(FEATURE_WRAP) || isFolded(grid);
    float reach = binsWithin(grid, 0, radius);
    precise vec2 reached = column + vec2(-1.0, 1.0) * reach;
    ivec2 ends = ivec2(floor(reached));
    bool goesRound = wraps && ends.y - ends.x >= grid.tableColumns;
    walk.spread = goesRound ? float(grid.tableColumns) : 0.0;
    walk.seam = !wraps || goesRound ? 0 : ends.x < 0 ? grid.tableColumns : ends.y >= grid.tableColumns ? -grid.tableColumns : 0;

    // A grid is one span if it has fewer boids than there are rows to walk, or if they would cover its table.
    ivec2 slots = slotsOfBins(grid.firstBin + ivec2(0, grid.bins));
    precise float rows = float(walk.rows.last - walk.rows.first + 1) * float(walk.layers.last - walk.layers.first + 1);
    precise float bins = rows * float(min(ends.y - ends.x + 1, grid.tableColumns));
    if (WALKS_FAR && (rows > float(slots.y - slots.x) || (isFolded(grid) && bins > float(grid.bins)))) {
        walk.rows.last = walk.rows.first - 1;
        walk.layers.last = walk.layers.first;
        walk.seam = 0;
    }
    walk.hasMetCrowd = false;
    walk.row = walk.rows.first;
    walk.layer = walk.layers.first;
    walk.shift = 0;
    return walk;
}

bool goesOn(Walk walk) {
    return walk.layer <= walk.layers.last;
}

int wrapped(int index, int size) {
    return !HAS(FEATURE_WRAP) ? index : index < 0 ? index + size : index >= size ? index - size : index;
}

float squaredGap(Grid grid, int axis, Window window, int index) {
    precise float gap = max(abs(window.place - float(index)) - (0.5 + slackOf(grid, axis)), 0.0) * window.unitsPerBin;
    precise float squared = gap * gap;
    return squared;
}

// Returns the range of bins to search in one row. `room` is the squared radius minus the squared gap to the layer.
ivec2 binsIn(Grid grid, Walk walk, int row, float room) {
    precise float squaredChord = room - squaredGap(grid, 1, walk.rows, row);
    precise float chord = binsWithin(grid, 0, sqrt(max(squaredChord, 0.0))) + walk.spread;
    precise vec2 reached = vec2(walk.column - chord, walk.column + chord);
    ivec2 ends = clamp(ivec2(floor(reached)) + ivec2(0, 1) + walk.shift, 0, grid.tableColumns);
    int first = firstBinOfRow(grid, wrapped(row, grid.size.y), wrapped(walk.layer, grid.size.z));
    return squaredChord < 0.0 || row > walk.rows.last ? ivec2(0) : ends + first;
}

// `radius` may have shrunk since the walk began.
Spans nextSpans(Grid grid, inout Walk walk, float radius) {
    precise float room = radius * radius - (DIM == 2 ? 0.0 : squaredGap(grid, DIM - 1, walk.layers, walk.layer));
    bool takesWholeGrid = WALKS_FAR && walk.row > walk.rows.last;
    ivec2 firstBins = takesWholeGrid ? grid.firstBin + ivec2(0, grid.bins) : binsIn(grid, walk, walk.row, room);
    ivec2 a = slotsOfBins(firstBins, walk.hasMetCrowd);
    ivec2 b = slotsOfBins(binsIn(grid, walk, walk.row + 1, room), walk.hasMetCrowd);
    ivec2 c = slotsOfBins(binsIn(grid, walk, walk.row + 2, room), walk.hasMetCrowd);
    int first = a.y - a.x;
    int second = first + b.y - b.x;
    Spans spans;
    spans.ends = ivec3(first, second, second + c.y - c.x);
    spans.shifts = ivec3(a.x, b.x - first, c.x - second);
    for (int i = 0; i < 3; ++i) spans.rows[i] = wrapped(walk.row + i, grid.size.y);
    spans.layer = takesWholeGrid ? -1 : wrapped(walk.layer, grid.size.z);

    walk.shift = walk.seam - walk.shift;
    bool endsLayer = walk.shift == 0 && (!WALKS_FAR || walk.row + 2 >= walk.rows.last);
    if (WALKS_FAR) walk.row = endsLayer ? walk.rows.first : walk.row + (walk.shift == 0 ? 3 : 0);
    walk.layer += int(endsLayer);
    return spans;
}

// Returns the component of `each` that belongs to the span with the i-th boid.
int pickFor(Spans spans, int i, ivec3 each) {
    return i < spans.ends.x ? each.x : i < spans.ends.y ? each.y : each.z;
}

// Rows of a folded grid share bins. This rejects a boid from another row, so that it is not visited twice.
bool isInItsRow(Grid grid, Spans spans, int i, Position position) {
    if (!isFolded(grid) || spans.layer < 0) return true;
    IVec at = binAt(grid, placeIn(grid, position));
    return at.y == pickFor(spans, i, spans.rows) && (DIM == 2 || at[DIM - 1] == spans.layer);
}
