// Thins out the cells that are over their limit, in two phases for each tier. Where a crowd is expected, each phase is
// a dispatch. Otherwise a lone workgroup takes them all, because it can wait for itself and is nearly always idle.
#include "search/findings.glsl"
#include "sim/state.glsl"

layout(binding = CROWDS_BLOCK, std430) coherent buffer Crowds { uint crowds[]; };  // by cell, from a grid's first bin
layout(binding = RANKS_BLOCK, std430) coherent buffer Ranks { uvec2 ranks[]; };
layout(binding = COUNTS_BLOCK, std430) coherent buffer Counts { uint counts[]; };

uniform int firstPhase;
uniform int endPhase;
uniform int groupsAcross;  // in one batch of the step
uniform int groupsDown;

// Records how many boids a cell holds, and empties it if they are too many.
void findCrowd(Grid grid, int tier, int cell) {
    int first = grid.firstBin + (cell << grid.columnShift);
    int end = first + (1 << grid.columnShift);
    uint crowd = 0U;
    for (int bin = first; bin < end; ++bin) crowd += counts[bin];
    crowds[grid.firstBin + cell] = crowd;
    if (crowd <= uint(grid.crowdLimit)) return;
    for (int bin = first; bin < end; ++bin) counts[bin] = CROWD_MARK;
    if (grid.thins != 0) samples = 1U;
    laterTiersFound = uint(tier + 1);
}

// Ranks a boid of an emptied cell again. A sample stays in its own bins, and the rest go to the next tier.
void sampleCrowd(int tier, int slot) {
    uint sampleInfo = ranks[slot].x >> SAMPLE_INFO_BIT;
    if (tierOf(sampleInfo) != tier) return;
    Boid boid = boidAt(slot);
    int index = tier * search.speciesGroups + speciesGroupOf(boid.tag);
    Grid grid = search.grids[index];
    int bin = int(ranks[slot].y);
    int crowd = int(crowds[grid.firstBin + ((bin - grid.firstBin) >> grid.columnShift)]);
    if (crowd <= grid.crowdLimit) return;
    sampleInfo = sampleInfoInCrowd(grid, tier, boid.tag, sampleInfo, crowd);
    if (tierOf(sampleInfo) != tier) bin = binIn(search.grids[index + search.speciesGroups], boid.position);
    ranks[slot] = uvec2((atomicAdd(counts[bin], 1U) & INDEX_MASK) | sampleInfo << SAMPLE_INFO_BIT, bin);
}

void readyForStep() {
    laterTiers = laterTiersFound;
    crowdedGroups = uint[3](uint(groupsAcross), uint(groupsDown), min(laterTiersFound, 1U));
    hasFullBin = 0U;
}

void main() {
    int threads = int(gl_NumWorkGroups.x) * GROUP_SIZE;
    for (int phase = firstPhase; phase < endPhase; ++phase) {
        int tier = phase / 2;
        bool isDue = phase == 0 ? hasFullBin != 0U : int(laterTiersFound) >= phase - tier;
        int grids = isDue && phase % 2 == 0 ? search.speciesGroups : 0;
        for (int group = 0; group < grids; ++group) {
            Grid grid = search.grids[tier * search.speciesGroups + group];
            for (int cell = threadIndex(); cell < grid.bins >> grid.columnShift; cell += threads) findCrowd(grid, tier, cell);
        }
        int boids = isDue && phase % 2 == 1 ? boidCount : 0;
        for (int slot = threadIndex(); slot < boids; slot += threads) sampleCrowd(tier, slot);
        memoryBarrierBuffer();
        barrier();
    }
    if (endPhase == 2 * (search.tiers - 1) && threadIndex() == 0) readyForStep();
}
