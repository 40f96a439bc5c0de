// A step with no neighbour search, in which boids with a reaction time hold their course. It needs no sort, and leaves
// the neighbour counts as the last search found them.
#include "sim/batch.glsl"
#include "sim/state.glsl"
#include MODEL_FILE

void main() {
    int slot = threadInBatch();
    if (slot >= boidCount) return;
    Boid boid = boidAt(slot);
    storeBoid(slot, moved(respond(boid), boid.velocity));
}
