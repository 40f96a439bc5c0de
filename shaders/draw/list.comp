// Lists the slots of the marked boids in order of index, and writes the command that draws them.
#include "sim/threads.glsl"

layout(binding = SLOT_OF_INDEX_UNIT) uniform usamplerBuffer slotOfIndex;
layout(binding = MARKS_UNIT) uniform usamplerBuffer marks;
layout(binding = MARK_STARTS_UNIT) uniform usamplerBuffer markStarts;
layout(binding = ORDER_BLOCK, std430) writeonly buffer Order { uint drawOrder[]; };
layout(binding = COMMAND_BLOCK, std430) writeonly buffer Command { uint drawCommand[6]; };

uniform int words;
uniform int batch;
uniform int elementsEach;  // three for each triangle of a boid

void main() {
    int word = threadIndex();
    if (word > words) return;
    int next = int(texelFetch(markStarts, word).x);
    if (word == words) {
        // The command serves both indexed and unindexed draws, and the length of the list follows it.
        drawCommand = uint[6](uint(min(next, batch) * elementsEach), uint((next + batch - 1) / batch), 0U, 0U, 0U, uint(next));
        return;
    }
    for (uint left = texelFetch(marks, word).x; left != 0U; left &= left - 1U) {
        drawOrder[next++] = texelFetch(slotOfIndex, 32 * word + findLSB(left)).x;
    }
}
