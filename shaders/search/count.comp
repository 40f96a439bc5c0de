// Counts the flock into bins. This is needed only after a change, because sim/step.comp counts for the next step.
#include "search/counting.glsl"

void main() {
    int slot = threadIndex();
    if (slot < boidCount) countBoid(slot, boidAt(slot));
}
