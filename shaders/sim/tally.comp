// Adds one pass of whole-flock totals, chosen by PASS. Each thread sums a batch of boids in 32 bits, and
// adds that to a 64-bit total by carrying between two words.
#include "sim/state.glsl"

const int BATCH = 64;

layout(binding = 4) uniform usamplerBuffer counts;
layout(binding = 5) uniform usamplerBuffer neighbors;
layout(binding = 6, std430) buffer TotalsOut { uint totalsOut[TOTAL_CHANNELS * 2]; };

int crowdAround(Position position) {
    if (MODEL == MODEL_FORAGE) return 0;
    int bin = binOf(position);
    int columnsEach = 1 << uint(constants.columnShift);
    // A cell is 1, 2 or 4 columns, so it lies within one texel of counts.
    uvec4 four = texelFetch(counts, bin >> 2U);
    uvec4 inCell = four * uvec4(equal(ivec4(0, 1, 2, 3) & -columnsEach, ivec4(bin & 3 & -columnsEach)));
    return int(inCell.x + inCell.y + inCell.z + inCell.w);
}

void main() {
    Shares shares;
    for (int channel = 0; channel < TOTAL_CHANNELS; ++channel) shares.channel[channel] = 0;
    Position middle = PASS == TALLY_SPIN ? flockCenter() : Position(0U);

    int first = int(gl_WorkGroupID.x) * GROUP_SIZE * BATCH + int(gl_LocalInvocationID.x);
    for (int slot = first; slot < min(first + GROUP_SIZE * BATCH, constants.count); slot += GROUP_SIZE) {
        Boid boid = boidAt(slot);
        if (PASS == TALLY_FLIGHT) tallyFlight(shares, boid);
        if (PASS == TALLY_SURVEY) tallySurvey(shares, boid, int(texelFetch(neighbors, slot).x), crowdAround(boid.position));
        if (PASS == TALLY_SPIN) tallySpin(shares, boid, middle);
    }

    for (int channel = 0; channel < TOTAL_CHANNELS; ++channel) {
        int share = shares.channel[channel];
        if (share == 0) continue;
        uint before = atomicAdd(totalsOut[2 * channel], uint(share));
        int carry = int(before + uint(share) < before) - int(share < 0);
        if (carry != 0) atomicAdd(totalsOut[2 * channel + 1], uint(carry));
    }
}
