// Gives the survivors their new indices, and lists the boids that need another slot. Each thread
// deals with one index, and with whichever boid is in the slot of the same number.
#include "life/census.glsl"
#include "models/rule_support.glsl"

layout(binding = ACTS_UNIT) uniform usamplerBuffer records;
layout(binding = TAGS_UNIT) uniform usamplerBuffer tagsIn;
layout(binding = TAGS_BLOCK, std430) writeonly buffer TagsOut { uint tagsOut[]; };
layout(binding = IDS_BLOCK, std430) writeonly buffer IdsOut { uint idsOut[]; };
layout(binding = CLAIMS_BLOCK, std430) writeonly buffer Claims { uint claims[]; };
layout(binding = MOVES_BLOCK, std430) buffer Moves { uint moves[]; };

uint marksAround(int marks, int number) {
    return texelFetch(records, firstMark() + wordOfMark(marks, number)).x;
}

// Counts the marks before this one, including those of the earlier sets.
int marksBefore(int marks, int number, uint around) {
    return int(texelFetch(markStarts, wordOfMark(marks, number)).x) + bitCount(int(around & (bitOfMark(number) - 1U)));
}

void keepId(int index) {
    if (EATS) claims[claimOnPrey(index)] = 0U;
    uint dead = marksAround(DEAD, index);
    if ((dead & bitOfMark(index)) != 0U) return;
    int kept = index - marksBefore(DEAD, index, dead);
    idsOut[kept] = fetchId(index);
    if (firstIdRank == 0) return;
    int rank = rankById(index);
    idsOut[firstIdRank + kept] = uint(rank - marksBefore(DEAD_BY_RANK, rank, marksAround(DEAD_BY_RANK, rank)) + marksBefore(DEAD_BY_RANK));
}

void main() {
    int slot = threadIndex();
    if (slot >= boidCount) return;
    keepId(slot);

    uint tag = texelFetch(tagsIn, slot).x;
    int index = int(tag & INDEX_MASK);
    uint dead = marksAround(DEAD, index);
    tagsOut[slot] = tag - uint(marksBefore(DEAD, index, dead));
    Turnover change = turnover();
    bool isDead = (dead & bitOfMark(index)) != 0U;
    int list = isDead ? GAP : SOURCE;
    if (isDead == (slot < change.survivors + change.births)) moves[moveAt(atomicAdd(moves[LENGTH_WORD + list], 1U), list)] = uint(slot);

    int rank = rankById(index);
    uint parents = HATCHES ? marksAround(PARENTS, rank) : 0U;
    int birth = marksBefore(PARENTS, rank, parents) - change.deaths;
    if ((parents & bitOfMark(rank)) != 0U && birth < change.births) moves[moveAt(uint(birth), SOURCE)] = uint(slot);
}
