// What sim/step.comp needs of the search, and how the work is shared between that kernel's two builds.
//
// The plain build is lean. It leaves three things to the build with FEATURE_CROWDS: a step with several tiers, boids at
// exactly the same point as another, and boids whose sums are too large or too small for it.
#include "sim/batch.glsl"
#include "search/counting.glsl"

layout(binding = NEIGHBORS_BLOCK, std430) buffer Neighbors { uint neighbors[]; };

#ifdef SETS_SPECIES
layout(binding = TAGS_BLOCK, std430) writeonly buffer TagsOut { uint tagsOut[]; };
#endif

// The plain build writes this in place of a neighbour count, to leave a boid to the other build.
const uint LEFT_FOR_LATER = 0xFFFFFFFFU;

#if HAS_NEIGHBORS
#include "search/search.glsl"

// Returns NO_SLOT if this thread has no boid.
int slotToStep() {
    int slot = threadInBatch();
    int laterTiers = countLaterTiers();
    if (!HAS(FEATURE_CROWDS)) return laterTiers == 0 && slot < boidCount ? slot : NO_SLOT;
    return slot < boidCount && (laterTiers > 0 || neighbors[slot] == LEFT_FOR_LATER) ? slot : NO_SLOT;
}

bool needsCrowdedKernel(Searcher searcher) {
#if IS_USERS_RULE
    if (isBeyondLeanKernel(searcher.sums)) return true;
#endif
    return isOverwhelmed(searcher) || searcher.sums.contacts.coincident > 0;
}

// Returns false if the plain build has left this boid to the other.
bool gatherNeighbors(Boid boid, int slot, out Sums sums) {
    Searcher searcher = searchAround(boid, slot);
    sums = searcher.sums;
    bool isLeft = !HAS(FEATURE_CROWDS) && needsCrowdedKernel(searcher);
    neighbors[slot] = isLeft ? LEFT_FOR_LATER : uint(neighborsWord(sums.contacts.seen, sampleInfoAt(searcher, slot)));
    if (isLeft) crowdedGroups[2] = 1U;
    if (slot >> measuringShift << measuringShift == slot) pairs[slot >> measuringShift] = searcher.pairs;
    return !isLeft;
}

// After 65,535 iterations in total, llvmpipe silently ends every loop after one iteration. This detects that.
void noteIfCutShort() {
    int iterations = 0;
    while (iterations <= search.speciesGroups) ++iterations;
    if (iterations == 1) wasCutShort = 1U;
}

void endSearch(int slot) {
    if (HAS(FEATURE_CROWDS) && slot == 0) {
        hasSampled |= samples;
        samples = 0U;
        laterTiersFound = 0U;
    }
    if (FOR_HARDWARE == 0 && WALKS_FAR) noteIfCutShort();
}
#else
int slotToStep() {
    return threadInBatch() < boidCount ? threadInBatch() : NO_SLOT;
}

#if !IS_USERS_RULE
struct Sums {
    int none;
};

Sums sumsAt(int slot) { return Sums(0); }
Boid respond(Boid boid, Sums sums) { return respond(boid); }
#endif

bool gatherNeighbors(Boid boid, int slot, out Sums sums) {
    sums = sumsAt(slot);
    return true;
}

void endSearch(int slot) {}
#endif

// Counting a boid into its new bin here saves the next step a pass over the flock. A rule with acts records those
// instead.
void finishBoid(int slot, Boid boid) {
#if HAS_NEIGHBORS && !HAS_ACTS
    countBoid(slot, boid);
#elif HAS_ACTS && !IS_CLAIMING
    recordActs(slot, boid.tag);
#endif
#ifdef SETS_SPECIES
    tagsOut[slot] = boid.tag;
#endif
    endSearch(slot);
}
