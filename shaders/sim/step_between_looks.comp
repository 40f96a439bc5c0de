// A step in which boids with a reaction time hold their course. It needs no sort, and leaves the counts of
// neighbours as the last look found them.
#include "sim/batch.glsl"
#include "sim/storing.glsl"
#include "models/MODEL.glsl"

void main() {
    int slot = threadInBatch();
    if (slot < 0) return;
    Boid boid = boidAt(slot);
    storeBoid(slot, moved(respond(boid), boid.velocity));
}
