// The second pass of a prefix sum. A thread's starting offset is the total of the earlier blocks, the earlier teams of
// 16 threads in its block, and the earlier threads in its team. It leaves the counts at zero, ready to count again.
#include "search/scan.glsl"

layout(binding = SCAN_TOTALS_UNIT) uniform usamplerBuffer blockTotals;
layout(binding = SCAN_BLOCK, std430) writeonly buffer Sums { uvec4 sums[]; };
layout(binding = COUNTS_BLOCK, std430) writeonly buffer Counts { uvec4 countsOut[]; };

// There are as many teams as a team has threads.
const int TEAM_SIZE = 16;

shared uint beforeBlock[TEAM_SIZE];  // in parts, because atomics on one word would queue
shared uint teamTotals[TEAM_SIZE];
shared uint threadTotals[GROUP_SIZE];

void main() {
    if (MAY_SKIP_BLOCK) return;
    int local = int(gl_LocalInvocationID.x);
    int team = local / TEAM_SIZE;
    int first = threadIndex() * VECTORS_EACH;
    if (local < TEAM_SIZE) {
        beforeBlock[local] = 0U;
        teamTotals[local] = 0U;
    }
    memoryBarrierShared();
    barrier();

    uvec4 own[VECTORS_EACH];
    uvec4 total = uvec4(0U);
    for (int i = 0; i < VECTORS_EACH; ++i) {
        own[i] = texelFetch(counts, first + i);
        total += own[i];
    }
    threadTotals[local] = sumOf(total);
    atomicAdd(teamTotals[team], sumOf(total));
    for (int block = local; block < int(gl_WorkGroupID.x); block += GROUP_SIZE) {
        atomicAdd(beforeBlock[local % TEAM_SIZE], texelFetch(blockTotals, block).x);
    }
    memoryBarrierShared();
    barrier();

    if (!isNeeded(4 * first)) return;
    uint sum = 0U;
    for (int part = 0; part < min(int(gl_WorkGroupID.x), TEAM_SIZE); ++part) sum += beforeBlock[part];
    for (int other = 0; other < team; ++other) sum += teamTotals[other];
    for (int other = team * TEAM_SIZE; other < local; ++other) sum += threadTotals[other];
    for (int i = 0; i < VECTORS_EACH; ++i) {
        uvec4 four = own[i];
        countsOut[first + i] = uvec4(0U);
        sums[first + i] = sum + uvec4(0U, four.x, four.x + four.y, four.x + four.y + four.z);
        sum += sumOf(four);
    }
}
