// Computes the totals of a user's rule. It runs twice, as models/rule_sums.glsl describes.
#include "sim/state.glsl"
#include "sim/wide_sum.glsl"
#include "models/rule_support.glsl"

uniform int findsLargest;

void addTerm(inout Digits terms, int index, float amount) {
    int shift = shiftOfTotal(index);
    addScaled(terms, amount, findsLargest != 0 ? 0 : shift, 1);
}

void addTerm(inout Digits terms, int index, int amount) {
    addWholeTerm(terms, amount);
}

#include USER_RULE

void addSigned(int channel, uint term) {
    if (term != 0U) addToTotal(channel, term, uint(int(term) >> 31));
}

void main() {
    Digits terms[RULE_TOTALS];
    for (int i = 0; i < RULE_TOTALS; ++i) terms[i] = noDigits();
    int first = firstSlotToSum();
    for (int slot = first; slot < min(first + GROUP_SIZE * BOIDS_PER_SUM, boidCount); slot += GROUP_SIZE) {
        tally(boidAt(slot), terms);
    }
    for (int i = 0; i < RULE_TOTALS; ++i) {
        if (findsLargest != 0) {
            if (first < boidCount) atomicMax(totalsOut[2 * channelOfTotal(i)], floatBitsToUint(terms[i].largest));
        } else {
            addSigned(channelOfTotal(i) + 1, terms[i].high);
            addSigned(channelOfTotal(i) + 2, terms[i].low);
        }
    }
}
