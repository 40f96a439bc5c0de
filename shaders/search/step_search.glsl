// What sim/step.comp needs of the search, and how the work is shared between that kernel's two builds.
//
// The plain build is lean. It leaves four things to the build with FEATURE_CROWDS: a step with dense cells, far-sighted
// boids, boids at exactly the same point as another, and boids with more neighbours than their sums hold.
#include "search/counting.glsl"
#include "sim/batch.glsl"

layout(binding = NEIGHBORS_BLOCK, std430) buffer Neighbors { uint neighbors[]; };

// The plain build writes this in place of a neighbour count, to leave a boid to the other build.
const uint LEFT_FOR_LATER = 0xFFFFFFFFU;

#if HAS_NEIGHBORS
#include "search/search.glsl"
#else
struct Sums {
    Contacts contacts;
};
Sums searchAround(Boid boid, int slot, out uint sampleInfo) {
    sampleInfo = 0U;
    return Sums(noContacts());
}
Boid respond(Boid boid, Sums sums) { return respond(boid); }
#endif

int countNearSighted() {
    if (!HAS(FEATURE_SPECIES)) return search.nearSightedSpecies != 0U ? boidCount : 0;
    ivec4 bits = ivec4(search.nearSightedSpecies) >> ivec4(0, 1, 2, 3);
    ivec4 counts = countsBySpecies[0] * (bits & 1) + countsBySpecies[1] * (bits >> 4 & 1);
    return counts.x + counts.y + counts.z + counts.w;
}

// Returns NO_SLOT if this thread has no boid. Threads from search.nearSightedCapacity on take the far-sighted boids.
int slotToStep() {
    int thread = threadInBatch();
    int nearSighted = countNearSighted();
    if (!HAS(FEATURE_CROWDS)) return thread < nearSighted ? thread : NO_SLOT;
    if (thread >= search.nearSightedCapacity) {
        int slot = thread - search.nearSightedCapacity + nearSighted;
        return thread != NO_SLOT && slot < boidCount ? slot : NO_SLOT;
    }
    if (thread >= nearSighted) return NO_SLOT;
    return !isDispatched(DISPATCH_STEP) || neighbors[thread] == LEFT_FOR_LATER ? thread : NO_SLOT;
}

bool needsCrowdedKernel(Contacts contacts) {
#ifdef MAX_PLAIN_NEIGHBORS
    if (contacts.seen > MAX_PLAIN_NEIGHBORS) return true;
#endif
    return contacts.coincident > 0;
}

// Returns false if the plain build has left this boid to the other.
bool gatherNeighbors(Boid boid, int slot, out Sums sums) {
    uint sampleInfo;
    sums = searchAround(boid, slot, sampleInfo);
    bool isLeft = !HAS(FEATURE_CROWDS) && needsCrowdedKernel(sums.contacts);
    neighbors[slot] = isLeft ? LEFT_FOR_LATER : uint(neighborsWord(sums.contacts.seen, sampleInfo));
    if (isLeft) dispatches[DISPATCH_CROWDED_STEP].z = 1U;
    return !isLeft;
}

// After 65,535 iterations in total, llvmpipe silently ends every loop after one iteration. This detects that.
void noteIfCutShort() {
    int iterations = 0;
    while (iterations <= search.speciesGroups) ++iterations;
    if (iterations == 1) wasCutShort = 1U;
}

// Counting a boid into its new bin here saves the next step a pass over the flock.
void countForNextSort(int slot, Boid boid) {
    if (HAS_NEIGHBORS != 0) countBoid(slot, boid);
    if (HAS(FEATURE_CROWDS) && slot == 0) hasSampled |= samples;
    if (FOR_HARDWARE == 0 && HAS(FEATURE_CROWDS | FEATURE_NEAREST)) noteIfCutShort();
}
