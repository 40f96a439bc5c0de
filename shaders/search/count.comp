// Counts the flock into bins after a change. Otherwise step.comp has already done it.
#include "search/counting.glsl"

void main() {
    int slot = threadIndex();
    if (slot < boidCount) countBoid(slot, boidAt(slot));
}
