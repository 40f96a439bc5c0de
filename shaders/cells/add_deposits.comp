// Adds the sums of deposit.comp to the cells. Each thread takes four cells.
#include "sim/act_records.glsl"
#include "models/rule_support.glsl"

layout(binding = ACTS_UNIT) uniform usamplerBuffer records;
layout(binding = DEPOSITS_UNIT) uniform usamplerBuffer /* of uvec4 */ deposits;
layout(binding = CELLS_BLOCK, std430) buffer Cells { vec4 cells[]; };

void addToField(int field) {
    int four = threadIndex() + field * (constants.cellStride >> 2);
    ivec4 low = ivec4(texelFetch(deposits, four));
    ivec4 high = ivec4(texelFetch(deposits, four + (constants.cellWords >> 2)));
    if ((low | high) == ivec4(0)) return;
    float largest = uintBitsToFloat(texelFetch(records, field).x);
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
