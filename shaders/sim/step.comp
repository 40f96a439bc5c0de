// One step of the flock. Each thread moves one boid. Earlier passes have sorted the boids by grid cell, so that a
// boid finds its neighbours without looking at all the others.
#include "sim/state.glsl"
// The model is the file of formulas that the scene steers by, such as models/steer.glsl. It defines
// Sums, gather() and respond().
#include MODEL_FILE
#include "search/step_search.glsl"

void main() {
    int slot = slotToStep();
    if (slot == NO_SLOT) return;
    Boid boid = boidAt(slot);

    // Call the model's gather() once for each nearby boid. A rare crowded boid is left to a later dispatch.
    Sums sums;
    if (!gatherNeighbors(boid, slot, sums)) return;

    // The model turns the sums into a new velocity, and moved() adds that to the position.
    Vec oldVelocity = boid.velocity;
    boid = respond(boid, sums);
    boid = moved(boid, oldVelocity);

    storeBoid(slot, boid);
    finishBoid(slot, boid);
}
