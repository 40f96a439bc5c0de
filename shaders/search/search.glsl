// One boid's neighbour search, through each grid that it looks into.
#include "search/dispatches.glsl"
#include "search/spans.glsl"

layout(binding = SAMPLE_INFO_UNIT) uniform usamplerBuffer sampleInfos;

// Handling several pairs per iteration lets their fetches overlap, and stretches llvmpipe's limit on iterations. A
// hardware GPU has too few registers for that in a crowd. A user's rule gets only one pair per iteration, because it
// may be long, and each copy of it takes time to compile.
#ifndef PAIR_COST
#define PAIR_COST 0
#endif
const int PAIRS_PER_ITERATION = PAIR_COST > 0 ? 1 : !HAS_ALWAYS(FEATURE_CROWDS) ? 2 : FOR_HARDWARE != 0 ? 1 : 4;
const int NEAREST_ROOM = NEAREST > 0 ? NEAREST : 1;

struct Searcher {
    Boid boid;
    int slot;
    Senses senses;
    Vec unitsPerQuantum;
    int tiers;

    float nearest[NEAREST_ROOM];  // the smallest squared distances, in order
    Sums sums;
};

int speciesGroupCount() {
    return HAS(FEATURE_SPECIES) ? search.speciesGroups : 1;
}

int gridsFor(Searcher searcher) {
    return speciesGroupCount() * searcher.tiers;
}

uint sampleInfoAt(Searcher searcher, int slot) {
    return searcher.tiers > 1 ? texelFetch(sampleInfos, slot).x : 0U;
}

float seenFrom(Searcher searcher, int grid) {
    int species = HAS(FEATURE_SPECIES) ? speciesOf(searcher.boid.tag) : 0;
    return search.seenFrom[2 * grid + species / 4][species % 4];
}

// Limits a search radius to the distance of the k-th nearest so far, since nothing farther matters.
float radiusWithin(Searcher searcher, float most) {
    precise float radius = (NEAREST > 0 ? min(most, sqrt(searcher.nearest[NEAREST_ROOM - 1])) : most) * RADIUS_SLACK;
    return radius;
}

float radiusInto(Searcher searcher, Grid grid, float most, bool findsNearest) {
    if (NEAREST == 0) return radiusWithin(searcher, most);
    float farthest = sqrt(searcher.nearest[NEAREST_ROOM - 1]);
    precise float radius = min(most, lookingRadius(grid, searcher.senses.ranges, farthest, findsNearest)) * RADIUS_SLACK;
    return radius;
}

Pair pairWith(Searcher searcher, Grid grid, int slot, Boid other, bool counts) {
    Pair pair = pairOf(searcher.unitsPerQuantum, searcher.boid.position, other, counts && slot != searcher.slot);
    if (HAS(FEATURE_CROWDS)) weigh(pair, grid, sampleInfoAt(searcher, slot));
    return pair;
}

// Returns the pair with the i-th boid of the spans. Past their end it uses the boid itself, which does not count.
Pair pairIn(Searcher searcher, Grid grid, Spans spans, int i) {
    int slot = i < spans.ends.z ? i + pickFor(spans, i, spans.shifts) : searcher.slot;
    Boid other = boidAt(slot);
    return pairWith(searcher, grid, slot, other, isInItsRow(grid, spans, i, other.position));
}

// A chain of min and max keeps the k smallest squared distances, in whatever order they come.
void keepIfNear(inout Searcher searcher, Pair pair) {
    Sums unused = noSums();
    float squared = gather(unused, searcher.senses, pair) ? pair.squaredDistance : FARTHEST;
    for (int place = 0; place < NEAREST; ++place) {
        float farther = max(searcher.nearest[place], squared);
        searcher.nearest[place] = min(searcher.nearest[place], squared);
        squared = farther;
    }
}

void take(inout Searcher searcher, Pair pair, bool findsNearest) {
    if (findsNearest) {
        keepIfNear(searcher, pair);
        return;
    }
    if (NEAREST > 0) pair.counts = pair.counts && isAmongNearest(pair, searcher.senses.ranges, searcher.nearest[NEAREST_ROOM - 1]);
    gather(searcher.sums, searcher.senses, pair);
}

// Loops test at the bottom where they can, or llvmpipe would run the body once more with every lane off.
void visitWithin(inout Searcher searcher, float radius, bool findsNearest) {
    // The boid's own species group comes first, because it is the likeliest to hold the nearest.
    int ownGroup = speciesGroupOf(searcher.boid.tag);
    int group = ownGroup;
    int index = group;
    do {
        Grid grid = search.grids[index];
        float most = min(radius, seenFrom(searcher, index));
        Walk walk = walkFrom(grid, searcher.boid.position, radiusInto(searcher, grid, most, findsNearest));
        if (!WALKS_FAR || most > 0.0) {
            do {
                Spans spans = nextSpans(grid, walk, radiusInto(searcher, grid, most, findsNearest));
                int i = 0;
                do {
                    Pair first = pairIn(searcher, grid, spans, i);
                    Pair second = pairIn(searcher, grid, spans, i + 1);
                    take(searcher, first, findsNearest);
                    if (PAIRS_PER_ITERATION > 1) take(searcher, second, findsNearest);
                    if (PAIRS_PER_ITERATION > 2) take(searcher, pairIn(searcher, grid, spans, i + 2), findsNearest);
                    if (PAIRS_PER_ITERATION > 3) take(searcher, pairIn(searcher, grid, spans, i + 3), findsNearest);
                    i += PAIRS_PER_ITERATION;
                } while (i < spans.ends.z);
            } while (goesOn(walk));
        }
        bool goesDeeper = walk.hasMetCrowd && index + speciesGroupCount() < gridsFor(searcher);
        if (!goesDeeper) group = group + 1 < speciesGroupCount() ? group + 1 : 0;
        index = goesDeeper ? index + speciesGroupCount() : group;
    } while (WALKS_FAR && index != ownGroup);
}

// The search starts at the range of the boid's own tier, which suits the local density, and seldom needs to widen.
void findNearest(inout Searcher searcher, uint sampleInfo) {
    float radius = max(search.grids[gridOf(searcher.boid.tag, sampleInfo)].range, SMALLEST_RADIUS);
    bool isSure;
    do {
        for (int place = 0; place < NEAREST; ++place) searcher.nearest[place] = FARTHEST;
        visitWithin(searcher, radius, true);
        precise float squared = radius * radius;
        isSure = min(searcher.nearest[NEAREST_ROOM - 1], widestSquared(searcher.senses.ranges)) <= squared;
        precise float wider = radius * WIDENING;
        radius = radiusWithin(searcher, wider);
    } while (!isSure);
}

// Boids at one point share a bin in each grid.
void partFromCoincident(inout Searcher searcher) {
    int index = 0;
    do {
        Grid grid = search.grids[index];
        bool looks = seenFrom(searcher, index) > 0.0;
        ivec2 slots = slotsOfBins(looks ? binIn(grid, searcher.boid.position) + ivec2(0, 1) : ivec2(0));
        for (int slot = slots.x; slot < slots.y; ++slot) {
            Pair pair = pairWith(searcher, grid, slot, boidAt(slot), true);
            partCoincident(searcher.sums.contacts, searcher.senses.ranges, searcher.boid.tag, pair);
        }
        ++index;
    } while (index < gridsFor(searcher));
}

// Gathers a boid's sums over its neighbours. It also sets `sampleInfo` to the boid's own.
Sums searchAround(Boid boid, int slot, out uint sampleInfo) {
    Searcher searcher;
    searcher.boid = boid;
    searcher.slot = slot;
    searcher.senses = sensesOf(boid);
    searcher.unitsPerQuantum = vecOf(constants.unitsPerQuantum);
    searcher.tiers = HAS(FEATURE_CROWDS) ? countTiersInUse() : 1;
    searcher.sums = noSums();
    sampleInfo = sampleInfoAt(searcher, slot);
    if (NEAREST > 0) findNearest(searcher, sampleInfo);
    visitWithin(searcher, FARTHEST, false);
    if (HAS(FEATURE_CROWDS) && searcher.sums.contacts.coincident > 0) partFromCoincident(searcher);
    return searcher.sums;
}
