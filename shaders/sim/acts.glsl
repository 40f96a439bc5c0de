// What a user's rule does besides changing its own boid, and how the step records that.
#include "sim/act_records.glsl"
#include "sim/state.glsl"

const int CHANGE_ROOM = CELL_CHANGES > 0 ? CELL_CHANGES : 1;

// The rule's printed code fills this in. A cell or a prey is its index plus 1, or 0 for none.
struct Acts {
    int claimedCell;
    int claimedPrey;
    bool dies;
    bool hatches;
    Boid child;
    int cells[CHANGE_ROOM];
    vec4 amounts[CHANGE_ROOM];
};
Acts acts;

#if IS_CLAIMING
layout(binding = CLAIMS_BLOCK, std430) buffer Claims { uint claims[]; };
layout(binding = KEPT_SUMS_BLOCK, std430) writeonly buffer KeptSums { uint keptSums[]; };

void keepSum(int slot, int place, uint word) {
    keptSums[place * constants.capacity + slot] = word;
}

void enterClaims(uint tag) {
    if (TAKES && acts.claimedCell != 0) atomicMax(claims[acts.claimedCell - 1], ticketOf(tag, DRAW_TAKE));
    if (EATS && acts.claimedPrey != 0) atomicMax(claims[claimOnPrey(acts.claimedPrey - 1)], ticketOf(tag, DRAW_EAT));
}
#else
layout(binding = KEPT_SUMS_UNIT) uniform usamplerBuffer keptSums;
layout(binding = ACTS_BLOCK, std430) buffer Records { uint records[]; };
layout(binding = CHILDREN_BLOCK, std430) writeonly buffer Children { uvec4 children[]; };

uint keptSum(int slot, int place) {
    return texelFetch(keptSums, place * constants.capacity + slot).x;
}

#if DEPOSITS_ALIKE
void recordCellChanges(int slot) {
    if (acts.cells[0] != 0) atomicAdd(records[FIRST_COUNT + acts.cells[0] - 1], 1U);
    for (int field = 0; field < 4; ++field) {
        if (isChanged(field) && slot == 0) records[field] = floatBitsToUint(acts.amounts[0][field]);
    }
}
#else
void recordCellChanges(int slot) {
    vec4 largest = vec4(0.0);
    int column = 0;
    for (int change = 0; change < CELL_CHANGES; ++change) {
        records[recordAt(column++, slot)] = uint(acts.cells[change]);
        bool isDeposit = acts.cells[change] != 0 && (change > 0 || !TAKES);
        for (int field = 0; field < 4; ++field) {
            if (isChanged(field) && isDeposit) largest[field] = max(largest[field], abs(acts.amounts[change][field]));
            if (isChanged(field)) records[recordAt(column++, slot)] = floatBitsToUint(acts.amounts[change][field]);
        }
    }
    for (int field = 0; field < 4; ++field) {
        // Few boids raise it, so looking first spares the rest a queue.
        if (isChanged(field) && floatBitsToUint(largest[field]) > records[field]) atomicMax(records[field], floatBitsToUint(largest[field]));
    }
}
#endif

void mark(int marks, int number) {
    atomicOr(records[firstMark() + wordOfMark(marks, number)], bitOfMark(number));
}

void recordChild(int slot) {
    for (int texel = 0; texel < TEXELS_EACH; ++texel) children[slot * TEXELS_EACH + texel] = texelOf(acts.child, 0, texel);
    records[recordAt(CHILD_COLUMN, slot)] = acts.child.tag;
    for (int word = 0; word < STATE_WORDS; ++word) records[recordAt(CHILD_COLUMN + 1 + word, slot)] = acts.child.state[word];
}

void recordActs(int slot, uint tag) {
    recordCellChanges(slot);
    int index = int(tag & INDEX_MASK);
    if ((DIES || EATS) && acts.dies) {
        mark(DEAD, index);
        if (firstIdRank != 0) mark(DEAD_BY_RANK, rankById(index));
    }
    if (HATCHES && acts.hatches) {
        mark(PARENTS, rankById(index));
        recordChild(slot);
    }
}
#endif
