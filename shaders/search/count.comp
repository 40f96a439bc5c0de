// Counts the flock into bins after a change. Otherwise step.comp has already done it.
#include "search/counting.glsl"

void main() {
    int slot = threadIndex();
    if (slot < constants.count) countBoid(slot, boidAt(slot));
}
