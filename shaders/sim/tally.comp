// Adds one pass of whole-flock totals, chosen by PASS.
#include "sim/state.glsl"
#include "sim/wide_sum.glsl"

layout(binding = NEIGHBORS_UNIT) uniform usamplerBuffer neighbors;

void main() {
    Terms terms;
    for (int channel = 0; channel < TOTAL_CHANNELS; ++channel) terms.channel[channel] = 0;
    Position middle = PASS == TALLY_SPIN ? flockCenter(boidCount) : Position(0U);

    int first = firstSlotToSum();
    for (int slot = first; slot < min(first + GROUP_SIZE * BOIDS_PER_SUM, boidCount); slot += GROUP_SIZE) {
        Boid boid = boidAt(slot);
        if (PASS == TALLY_FLIGHT) tallyFlight(terms, boid);
        if (PASS == TALLY_SURVEY) tallySurvey(terms, boid, int(texelFetch(neighbors, slot).x));
        if (PASS == TALLY_SPIN) tallySpin(terms, boid, middle);
    }

    for (int channel = 0; channel < TOTAL_CHANNELS; ++channel) {
        int term = terms.channel[channel];
        if (term != 0) addToTotal(channel, uint(term), term < 0 ? 0xFFFFFFFFU : 0U);
    }
}
