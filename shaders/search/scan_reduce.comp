// The first pass of a prefix sum, which computes each block's total.
#include "search/scan.glsl"

layout(binding = SCAN_BLOCK, std430) writeonly buffer BlockTotals { uint blockTotals[]; };

shared uint total;

void main() {
    if (MAY_SKIP_BLOCK) return;
    int local = int(gl_LocalInvocationID.x);
    int block = int(gl_WorkGroupID.x);
    if (local == 0) total = 0U;
    memoryBarrierShared();
    barrier();

    uvec4 sum = uvec4(0U);
    for (int i = 0; i < VECTORS_EACH; ++i) sum += texelFetch(counts, (block * VECTORS_EACH + i) * GROUP_SIZE + local);
    atomicAdd(total, sumOf(sum));
    memoryBarrierShared();
    barrier();

    if (local == 0) blockTotals[block] = total;
}
