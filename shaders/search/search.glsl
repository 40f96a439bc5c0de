// One boid's neighbour search, through each grid that it looks into.
#include "search/pairs.glsl"

int speciesGroupCount() {
    return HAS(FEATURE_SPECIES) ? search.speciesGroups : 1;
}

int gridsFor(Searcher searcher) {
    return speciesGroupCount() * searcher.tiers;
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

// A rule may need a second round of the grids. A loop of its own would make a hardware GPU spill registers.
bool startsAgain(inout Searcher searcher, bool findsNearest) {
#if IS_USERS_RULE && IS_CROWDED
    return !findsNearest && startsAgainAtAnotherScale(searcher.sums);
#else
    return false;
#endif
}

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
                visitSpans(searcher, grid, nextSpans(grid, walk, radiusInto(searcher, grid, most, findsNearest)), findsNearest);
            } while (goesOn(walk));
        }
        bool goesDeeper = walk.hasMetCrowd && index + speciesGroupCount() < gridsFor(searcher);
        if (!goesDeeper) group = group + 1 < speciesGroupCount() ? group + 1 : 0;
        index = goesDeeper ? index + speciesGroupCount() : group;
    } while (WALKS_FAR && (index != ownGroup || startsAgain(searcher, findsNearest)));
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
    } while (!isSure && !isOverwhelmed(searcher));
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

// Gathers a boid's sums over its neighbours.
Searcher searchAround(Boid boid, int slot) {
    Searcher searcher;
    searcher.boid = boid;
    searcher.slot = slot;
    searcher.senses = sensesOf(boid);
    searcher.unitsPerQuantum = vecOf(constants.unitsPerQuantum);
    searcher.tiers = HAS(FEATURE_CROWDS) ? 1 + countLaterTiers() : 1;
    searcher.pairs = 0;
    searcher.sums = noSums();
    if (MEETS_ITSELF && DEFERS_SEPARATION) cancelOwnPair(searcher);
    if (NEAREST > 0) findNearest(searcher, sampleInfoAt(searcher, slot));
    visitWithin(searcher, FARTHEST, false);
    if (HAS(FEATURE_CROWDS) && searcher.sums.contacts.coincident > 0) partFromCoincident(searcher);
    return searcher;
}
