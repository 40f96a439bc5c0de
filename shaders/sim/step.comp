// Steps the sorted flock, and counts each boid into its new bin for the next step. MODEL in
// an include stands for the scene's model.
#include "sim/counting.glsl"
#include "sim/piece.glsl"
#include "sim/storing.glsl"
#include "rules/MODEL.glsl"

layout(binding = NEIGHBORS_BLOCK, std430) writeonly buffer Neighbors { uint neighbors[]; };

#if HAS_NEIGHBORS
#include "sim/search.glsl"
#else
struct Sums {
    Contacts contacts;
};
Sums gatherNeighbors(Boid boid, int slot) { return Sums(noContacts()); }
uint standingOf(int slot) { return 0U; }
Boid respond(Boid boid, Sums sums) { return respond(boid); }
#endif

Boid advance(Boid boid, Sums sums) {
    return moved(respond(boid, sums), boid.velocity);
}

void main() {
    int slot = threadInPiece();
    if (slot < 0) return;
    Boid boid = boidAt(slot);
    Sums sums = gatherNeighbors(boid, slot);
    boid = advance(boid, sums);
    storeBoid(slot, boid);
    neighbors[slot] = uint(neighborsWord(sums.contacts.seen, standingOf(slot)));
    if (HAS(FEATURE_CROWDS) && slot == 0) hasSampled |= samples;
    if (HAS_NEIGHBORS != 0) countBoid(slot, boid);
}
