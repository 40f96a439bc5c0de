// Gives the survivors and the newborns their indices and ids, and lists the boids that need another slot. Each thread
// deals with one index, and with whichever boid is in the slot of the same number.
#include "sim/act_records.glsl"
#include "life/census.glsl"
#include "models/rule_support.glsl"

layout(binding = ACT_MARK_STARTS_UNIT) uniform usamplerBuffer markStarts;
layout(binding = ACTS_UNIT) uniform usamplerBuffer records;
layout(binding = TAGS_UNIT) uniform usamplerBuffer tagsIn;
layout(binding = TAGS_BLOCK, std430) writeonly buffer TagsOut { uint tagsOut[]; };
layout(binding = IDS_BLOCK, std430) writeonly buffer IdsOut { uint idsOut[]; };
layout(binding = CLAIMS_BLOCK, std430) writeonly buffer Claims { uint claims[]; };
layout(binding = MOVES_BLOCK, std430) buffer Moves { uint moves[]; };

const uint MOST_IDS = 0x7FFFFFFFU;

uint marksAround(int marks, int number) {
    return texelFetch(records, FIRST_MARK + wordOfMark(marks, number)).x;
}

// Counts the marks before this one, including those of the earlier sets.
int marksBefore(int marks, int number, uint around) {
    return int(texelFetch(markStarts, wordOfMark(marks, number)).x) + bitCount(int(around & (bitOfMark(number) - 1U)));
}

int marksBefore(int marks) {
    return int(texelFetch(markStarts, wordOfMark(marks, 0)).x);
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

void listMover(int source, int newbornIndex) {
    uint entry = atomicAdd(moves[MOVERS_WORD], 1U);
    moves[moveAt(entry, SOURCE)] = uint(source);
    moves[moveAt(entry, NEWBORN_INDEX)] = uint(newbornIndex + 1);
}

void writeCensus(int count, int births, uint refused) {
    moves[COUNT_WORD] = uint(count);
    uint shift = 0U;
    while (count >> shift >= MEASURED_BOIDS) ++shift;
    moves[SHIFT_WORD] = shift;
    moves[NEXT_ID_WORD] = nextId + uint(births);
    moves[REFUSALS_WORD] = refusals | refused;
    // There is always a group, so that this function runs for an empty flock too.
    int groups = max((count + GROUP_SIZE - 1) / GROUP_SIZE, 1);
    int rows = (groups >> 16) + 1;
    moves[GROUPS_WORD] = uint((groups + rows - 1) / rows);
    moves[GROUPS_WORD + 1] = uint(rows);
    moves[GROUPS_WORD + 2] = 1U;
}

void main() {
    int slot = threadIndex();
    int deaths = marksBefore(PARENTS);
    int wanted = HATCHES ? marksBefore(PARENTS + 1) - deaths : 0;
    int survivors = boidCount - deaths;
    int room = constants.capacity - survivors;
    int idsLeft = int(MOST_IDS - nextId);
    int births = min(wanted, min(room, idsLeft));
    int count = survivors + births;
    if (slot == 0) writeCensus(count, births, (wanted > room ? REFUSED_FOR_ROOM : 0U) | (wanted > idsLeft ? REFUSED_FOR_IDS : 0U));
    if (slot >= boidCount) return;
    keepId(slot);

    uint tag = texelFetch(tagsIn, slot).x;
    int index = int(tag & INDEX_MASK);
    uint dead = marksAround(DEAD, index);
    tagsOut[slot] = tag - uint(marksBefore(DEAD, index, dead));
    bool isDead = (dead & bitOfMark(index)) != 0U;
    if (isDead && slot < count) moves[moveAt(atomicAdd(moves[GAPS_WORD], 1U), GAP)] = uint(slot);
    if (!isDead && slot >= count) listMover(slot, -1);

    int rank = rankById(index);
    uint parents = HATCHES ? marksAround(PARENTS, rank) : 0U;
    if ((parents & bitOfMark(rank)) == 0U) return;
    int birth = marksBefore(PARENTS, rank, parents) - deaths;
    if (birth >= births) return;
    idsOut[survivors + birth] = nextId + uint(birth);
    if (firstIdRank != 0) idsOut[firstIdRank + survivors + birth] = uint(survivors + birth);
    listMover(slot, survivors + birth);
}
