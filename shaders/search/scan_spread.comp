// The second pass of a prefix sum. A thread's starting offset is the total of the earlier blocks, the earlier teams of
// 16 threads in its block, and the earlier threads in its team.
#include "search/scan.glsl"

layout(binding = SCAN_TOTALS_UNIT) uniform usamplerBuffer blockTotals;
layout(binding = SCAN_BLOCK, std430) writeonly buffer Sums { uvec4 sums[]; };

const int TEAM_SIZE = 16;

shared uint beforeBlock;
shared uint teamTotals[GROUP_SIZE / TEAM_SIZE];
shared uint threadTotals[GROUP_SIZE];

void main() {
    int local = int(gl_LocalInvocationID.x);
    int team = local / TEAM_SIZE;
    int first = threadIndex() * VECTORS_EACH;
    if (local == 0) beforeBlock = 0U;
    if (local < GROUP_SIZE / TEAM_SIZE) teamTotals[local] = 0U;
    memoryBarrierShared();
    barrier();

    uvec4 own = uvec4(0U);
    for (int i = 0; i < VECTORS_EACH; ++i) own += texelFetch(counts, first + i);
    threadTotals[local] = sumOf(own);
    atomicAdd(teamTotals[team], sumOf(own));
    for (int block = local; block < int(gl_WorkGroupID.x); block += GROUP_SIZE) {
        atomicAdd(beforeBlock, texelFetch(blockTotals, block).x);
    }
    memoryBarrierShared();
    barrier();

    uint sum = beforeBlock;
    for (int other = 0; other < team; ++other) sum += teamTotals[other];
    for (int other = team * TEAM_SIZE; other < local; ++other) sum += threadTotals[other];
    for (int i = 0; i < VECTORS_EACH; ++i) {
        uvec4 four = texelFetch(counts, first + i);
        sums[first + i] = sum + uvec4(0U, four.x, four.x + four.y, four.x + four.y + four.z);
        sum += sumOf(four);
    }
}
