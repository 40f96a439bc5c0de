// Notes how many are in each cell, and empties the crowded ones for sample_crowds.comp to fill again.
#include "sim/dialect.glsl"

layout(binding = COUNTS_BLOCK, std430) buffer Counts { uint counts[]; };
layout(binding = CROWDS_BLOCK, std430) writeonly buffer Crowds { uint crowds[]; };

void main() {
    int cell = threadIndex();
    if (cell >= constants.gridBins >> uint(constants.columnShift)) return;
    int first = cell << uint(constants.columnShift);
    int end = (cell + 1) << uint(constants.columnShift);
    uint crowd = 0U;
    for (int bin = first; bin < end; ++bin) crowd += counts[bin];
    crowds[cell] = crowd;
    if (int(crowd) <= constants.crowdLimit) return;
    for (int bin = first; bin < end; ++bin) counts[bin] = 0U;
}
