// Adds the sums of the deposits to the cells. Each thread takes four cells.
#include "sim/act_records.glsl"
#include "models/rule_support.glsl"

layout(binding = ACTS_UNIT) uniform usamplerBuffer records;
layout(binding = DEPOSITS_UNIT) uniform usamplerBuffer /* of uvec4 */ deposits;
layout(binding = CELLS_BLOCK, std430) buffer Cells { vec4 cells[]; };

void addToField(int field) {
    int four = threadIndex() + field * (constants.cellStride >> 2);
    float amount = uintBitsToFloat(texelFetch(records, field).x);
    float largest = abs(amount);
#if DEPOSITS_ALIKE
    ivec4 counts;
    for (int i = 0; i < 4; ++i) counts[i] = int(texelFetch(records, FIRST_COUNT + 4 * threadIndex() + i).x);
    int term = termOfDeposit(amount, largest);
    ivec4 low = counts * term;
    // The product is under 2^53, so floats give its high word to within an eighth.
    precise vec4 laps = (vec4(counts) * float(term) - vec4(low)) * TWO_TO_THE_MINUS_32 + 0.5;
    ivec4 high = ivec4(floor(laps));
#else
    ivec4 low = ivec4(texelFetch(deposits, four));
    ivec4 high = ivec4(texelFetch(deposits, four + (constants.cellWords >> 2)));
#endif
    if ((low | high) == ivec4(0)) return;
    vec4 values = cells[four];
    for (int i = 0; i < 4; ++i) values[i] = withDeposits(values[i], high[i], low[i], largest);
    cells[four] = values;
}

void main() {
    if (threadIndex() >= constants.cellStride >> 2) return;
    for (int field = 0; field < 4; ++field) {
        if (isChanged(field)) addToField(field);
    }
}
