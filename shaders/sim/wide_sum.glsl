// 64-bit totals, each stored as two words. A thread sums a batch of boids before it adds to a total.
#include "sim/threads.glsl"

layout(binding = RESULT_BLOCK, std430) buffer TotalsOut { uint totalsOut[]; };

// A thread's slots start here, and are GROUP_SIZE apart.
int firstSlotToSum() {
    return int(gl_WorkGroupID.x) * GROUP_SIZE * BOIDS_PER_SUM + int(gl_LocalInvocationID.x);
}

void addToTotal(int channel, uint low, uint high) {
    uint before = atomicAdd(totalsOut[2 * channel], low);
    uint carried = high + uint(before + low < before);
    if (carried != 0U) atomicAdd(totalsOut[2 * channel + 1], carried);
}
