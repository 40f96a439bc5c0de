// Records how many boids each cell of a tier holds, and empties the crowded cells for sample_crowds.comp to refill. A
// thread takes four bins, which are whole cells. In the first tier's pass, extra threads clear all later tiers.
#include "sim/dialect.glsl"
#include "search/dispatches.glsl"

layout(binding = COUNTS_BLOCK, std430) buffer Counts { uvec4 counts[]; };
layout(binding = CROWDS_BLOCK, std430) writeonly buffer Crowds { uvec4 crowds[]; };

uniform int tier;
uniform int tierEnd;
uniform int allBins;

void switchToCrowdedKernels() {
    dispatches[DISPATCH_SCATTER].z = 0U;
    dispatches[DISPATCH_STEP].z = 0U;
    dispatches[DISPATCH_CROWDED_SCATTER].z = 1U;
    dispatches[DISPATCH_CROWDED_STEP].z = 1U;
}

void useNextTier() {
    dispatches[DISPATCH_SAMPLE + tier].z = 1U;
    dispatches[DISPATCH_FIND + tier + 1].z = 1U;
    tiersInUse = uint(tier + 2);
    // The w of a scan's indirect dispatch is the group count that covers all tiers.
    dispatches[DISPATCH_SCAN].x = dispatches[DISPATCH_SCAN].w;
    dispatches[DISPATCH_SCAN + 1].x = dispatches[DISPATCH_SCAN + 1].w;
}

void main() {
    int index = tier * search.speciesGroups;
    int bin = search.grids[index].firstBin + 4 * threadIndex();
    if (bin >= tierEnd) {
        if (tier == 0 && bin < allBins) counts[bin / 4] = uvec4(0U);
        return;
    }
    for (int group = 1; group < search.speciesGroups; ++group) index += int(bin >= search.grids[tier * search.speciesGroups + group].firstBin);
    Grid grid = search.grids[index];

    uvec4 own = counts[bin / 4];
    uvec4 crowd = grid.columnShift > 0 ? own + own.yxwz : own;
    if (grid.columnShift > 1) crowd += crowd.zwxy;
    crowds[bin / 4] = crowd;

    uint largest = max(max(crowd.x, crowd.y), max(crowd.z, crowd.w));
    if (largest > uint(CROWD_REPORT_THRESHOLD)) atomicMax(largestCrowd, largest);
    if (largest > uint(grid.denseAbove)) switchToCrowdedKernels();
    if (largest <= uint(grid.crowdLimit)) return;
    counts[bin / 4] = own + (CROWD_MARK - own) * uvec4(greaterThan(crowd, uvec4(grid.crowdLimit)));
    if (grid.thins != 0) samples = 1U;
    useNextTier();
}
