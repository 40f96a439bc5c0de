// Works out the flock's new count, and gives the newborns their ids.
#include "life/census.glsl"

layout(binding = IDS_BLOCK, std430) writeonly buffer IdsOut { uint idsOut[]; };
layout(binding = MOVES_BLOCK, std430) writeonly buffer Moves { uint moves[]; };

void writeCensus(Turnover change) {
    int count = change.survivors + change.births;
    moves[COUNT_WORD] = uint(count);
    uint shift = 0U;
    while (count >> shift >= MEASURED_BOIDS) ++shift;
    moves[SHIFT_WORD] = shift;
    moves[NEXT_ID_WORD] = nextId + uint(change.births);
    moves[REFUSALS_WORD] = refusals | change.refused;
    int groups = max((count + GROUP_SIZE - 1) / GROUP_SIZE, 1);
    int rows = (groups >> 16) + 1;
    moves[GROUPS_WORD] = uint((groups + rows - 1) / rows);
    moves[GROUPS_WORD + 1] = uint(rows);
    moves[GROUPS_WORD + 2] = 1U;
    moves[LENGTH_WORD + GAP] = 0U;
    moves[LENGTH_WORD + SOURCE] = uint(change.births);
}

void main() {
    Turnover change = turnover();
    if (threadIndex() == 0) writeCensus(change);
    for (int birth = threadIndex(); birth < change.births; birth += int(gl_NumWorkGroups.x) * GROUP_SIZE) {
        int index = change.survivors + birth;
        idsOut[index] = nextId + uint(birth);
        if (firstIdRank != 0) idsOut[firstIdRank + index] = uint(index);
    }
}
