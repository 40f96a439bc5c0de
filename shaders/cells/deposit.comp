// Carries out each boid's take, and adds its deposits to the sums of their cells.
#include "sim/act_records.glsl"
#include "models/rule_support.glsl"

layout(binding = ACTS_UNIT) uniform usamplerBuffer records;
// Each field of each cell has a signed low word. The high words follow, and count the times that it overflows.
layout(binding = DEPOSITS_BLOCK, std430) buffer Deposits { int deposits[]; };
layout(binding = CELLS_BLOCK, std430) buffer Cells { float cells[]; };
layout(binding = CLAIMS_BLOCK, std430) writeonly buffer Claims { uint claims[]; };

void deposit(int word, int term) {
    int before = atomicAdd(deposits[word], term);
    int after = before + term;
    if (((before ^ after) & (term ^ after)) < 0) atomicAdd(deposits[constants.cellWords + word], term < 0 ? -1 : 1);
}

void changeField(int cell, int field, float amount, bool isTake) {
    int word = cell + field * constants.cellStride;
    if (isTake) {
        cells[word] = kept(roundedDifference(cells[word], amount));
    } else {
        deposit(word, termOfDeposit(amount, uintBitsToFloat(texelFetch(records, field).x)));
    }
}

void main() {
    int slot = threadIndex();
    if (slot >= boidCount) return;
    int column = 0;
    for (int change = 0; change < CELL_CHANGES; ++change) {
        bool isTake = TAKES && change == 0;
        int cell = int(texelFetch(records, recordAt(column++, slot)).x) - 1;
        // Only the winner of a cell has a take, so it can also withdraw the claims, ready for the next step.
        if (isTake && cell >= 0) claims[cell] = 0U;
        // A `continue` would keep Mesa from unrolling this loop, and so from dropping the other fields.
        for (int field = 0; field < 4; ++field) {
            if (isChanged(field)) {
                float amount = uintBitsToFloat(texelFetch(records, recordAt(column++, slot)).x);
                if (cell >= 0 && amount != 0.0) changeField(cell, field, amount, isTake);
            }
        }
    }
}
