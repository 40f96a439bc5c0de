// Steps the sorted flock, and counts each boid into its new bin for the next step. MODEL in
// an include stands for the scene's model.
//
// It is built twice. The plain kernel is lean: it leaves a step with dense cells, far-sighted boids, those at the
// very same point as another, and those with more neighbours than their sums hold, to the one with FEATURE_CROWDS.
#include "search/counting.glsl"
#include "sim/batch.glsl"
#include "sim/storing.glsl"
#include "models/MODEL.glsl"

layout(binding = NEIGHBORS_BLOCK, std430) buffer Neighbors { uint neighbors[]; };

// In place of a count of neighbours.
const uint LEFT_FOR_LATER = 0xFFFFFFFFU;

#if HAS_NEIGHBORS
#include "search/search.glsl"
#else
struct Sums {
    Contacts contacts;
};
Sums gatherNeighbors(Boid boid, int slot, out uint sampleInfo) {
    sampleInfo = 0U;
    return Sums(noContacts());
}
Boid respond(Boid boid, Sums sums) { return respond(boid); }
#endif

Boid advance(Boid boid, Sums sums) {
    return moved(respond(boid, sums), boid.velocity);
}

bool needsCrowdedKernel(Contacts contacts) {
#ifdef MOST_PLAIN_NEIGHBORS
    if (contacts.seen > MOST_PLAIN_NEIGHBORS) return true;
#endif
    return contacts.coincident > 0;
}

// Says whether this kernel is the one to step a boid.
bool takesUp(int slot) {
    if (slot < 0 || !HAS(FEATURE_CROWDS)) return slot >= 0;
    bool plainHasTried = isDispatched(DISPATCH_STEP) && slot < search.nearSighted;
    return !plainHasTried || neighbors[slot] == LEFT_FOR_LATER;
}

// After 65,535 laps in all, llvmpipe ends every loop after one, and says nothing.
void noteIfCutShort() {
    int iterations = 0;
    while (iterations <= search.speciesGroups) ++iterations;
    if (iterations == 1) wasCutShort = 1U;
}

void main() {
    int slot = threadInBatch();
    if (!takesUp(slot)) return;
    Boid boid = boidAt(slot);
    uint sampleInfo;
    Sums sums = gatherNeighbors(boid, slot, sampleInfo);
    bool isLeft = !HAS(FEATURE_CROWDS) && needsCrowdedKernel(sums.contacts);
    neighbors[slot] = isLeft ? LEFT_FOR_LATER : uint(neighborsWord(sums.contacts.seen, sampleInfo));
    if (isLeft) {
        dispatches[DISPATCH_CROWDED_STEP].z = 1U;
        return;
    }
    boid = advance(boid, sums);
    storeBoid(slot, boid);
    if (HAS_NEIGHBORS != 0) countBoid(slot, boid);
    if (HAS(FEATURE_CROWDS) && slot == 0) hasSampled |= samples;
    if (FOR_HARDWARE == 0 && HAS(FEATURE_CROWDS | FEATURE_NEAREST)) noteIfCutShort();
}
