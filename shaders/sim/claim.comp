// The first half of a step whose rule takes or eats. Each boid gathers, and enters the draw for what it wants. Once all
// have, step.comp responds to the sums that are kept here.
#include "sim/state.glsl"
#include "models/rule.glsl"
#include "search/step_search.glsl"

void main() {
    int slot = slotToStep();
    if (slot == NO_SLOT) return;
    Boid boid = boidAt(slot);
    Sums sums;
    if (!gatherNeighbors(boid, slot, sums)) return;

#if HAS_NEIGHBORS
    float values[REAL_SUMS];
    for (int i = 0; i < REAL_SUMS; ++i) values[i] = finalValueOf(sums.reals[i]);
    keepSums(slot, values, sums.words);
    claim(boid, values, sums.words);
#else
    claim(boid, sums.values, sums.words);
#endif
    enterClaims(boid.tag);
    endSearch(slot);
}
