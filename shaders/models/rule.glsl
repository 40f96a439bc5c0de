// Runs a user's rule as a model on the GPU. src/dialect/rule_interpreter.inl does the same on the CPU.
#include "models/rule_support.glsl"
#if HAS_ACTS
#include "sim/acts.glsl"
#endif

void addAmount(inout RuleSum sum, float amount, Pair pair) {
    float seen = pair.counts ? amount : 0.0;
#if HAS_FIXED_SUMS
    addFixed(sum.digits, seen, pair.weight);
#elif IS_CROWDED
    addScaled(sum.digits, seen, sum.shift, pair.weight);
    carry(sum);
#else
    addWithBias(sum.digits, seen);
    // This sum never carries, so its top digit is free to count the biases.
    ++sum.top;
#endif
}

float finalValueOf(RuleSum sum) {
#if HAS_FIXED_SUMS
    return fixedValueOf(sum.digits);
#elif IS_CROWDED
    return valueOf(sum);
#else
    removeBias(sum.digits, uint(sum.top));
    return plainValueOf(sum.digits);
#endif
}

#include USER_RULE

#if HAS_NEIGHBORS
#define HAS_LONG_GATHER (!HAS_SHORT_GATHER || IS_CROWDED == 1)

struct Senses {
    Boid boid;
    Ranges ranges;
    Known known;
};

struct Sums {
    Contacts contacts;
    RuleSum reals[REAL_SUMS];
    uint words[SUM_WORDS];
};

Senses sensesOf(Boid boid) {
    Senses senses;
    senses.boid = boid;
    prepareToGather(boid, senses.known);
    senses.ranges = rangesOfRule(boid, senses.known.closeSquared);
    return senses;
}

Sums noSums() {
    Sums sums;
    sums.contacts = noContacts();
    for (int i = 0; i < REAL_SUMS; ++i) sums.reals[i] = noRuleSum(0);
    for (int i = 0; i < SUM_WORDS; ++i) sums.words[i] = 0U;
    return sums;
}

// These two are the parts of gather(), which the search may call apart.
void gatherFromAny(inout Sums sums, Senses senses, inout Pair pair) {
    pair.counts = isInReach(pair, senses.ranges);
    gatherAny(sums.reals, sums.words, senses.boid, senses.known, pair);
    countIf(sums.contacts.seen, pair, pair.counts);
}

void gatherFromClose(inout Sums sums, Senses senses, Pair pair) {
    gatherClose(sums.reals, sums.words, senses.boid, senses.known, pair);
}

bool gather(inout Sums sums, Senses senses, Pair pair) {
    gatherFromAny(sums, senses, pair);
    gatherFromClose(sums, senses, pair);
    return pair.counts;
}

// The lean kernel never carries or scales a sum, and it omits the clamps that only extreme uniforms need.
bool isBeyondLeanKernel(Sums sums) {
    float largest = 0.0;
    int tooSmall = 0;
    for (int i = 0; i < REAL_SUMS; ++i) {
        largest = max(largest, sums.reals[i].digits.largest);
        tooSmall |= int(isTooSmall(sums.reals[i].digits.largest, finalValueOf(sums.reals[i]), sums.contacts.seen));
    }
    precise float most = largest * float(sums.contacts.seen);
    return (constants.hasWildUniforms | tooSmall) != 0 || sums.contacts.seen > 1023 || largest > LARGEST_AMOUNT || most > 2e6;
}

// If any sum needs another scale, this empties them all and returns true, but only once.
bool startsAgainAtAnotherScale(inout Sums sums) {
    Sums again = noSums();
    int shiftsBefore = 0;
    int shiftsAfter = 0;
    for (int i = 0; i < REAL_SUMS; ++i) {
        int shift = shiftFor(sums.reals[i].digits.largest);
        bool needsIt = needsAnotherScale(sums.reals[i].digits.largest, finalValueOf(sums.reals[i]), sums.contacts.seen);
        again.reals[i].shift = needsIt ? shift : 0;
        shiftsBefore |= sums.reals[i].shift;
        shiftsAfter |= again.reals[i].shift;
    }
    bool isDue = shiftsAfter != 0 && shiftsBefore == 0;
    if (isDue) sums = again;
    return isDue;
}

Boid respond(Boid boid, Sums sums) {
    float values[REAL_SUMS];
    for (int i = 0; i < REAL_SUMS; ++i) values[i] = finalValueOf(sums.reals[i]);
    Boid after = boid;
    respondToSums(boid, values, sums.words, after);
    return after;
}
#else
// There is no search if the rule has no gather(), or if sim/claim.comp has already gathered.
struct Sums {
    float values[REAL_SUMS];
    uint words[SUM_WORDS];
};

Sums sumsAt(int slot) {
    Sums sums;
    for (int i = 0; i < REAL_SUMS; ++i) sums.values[i] = 0.0;
    for (int i = 0; i < SUM_WORDS; ++i) sums.words[i] = 0U;
#if HAS_CLAIMS && !IS_CLAIMING
    recallSums(slot, sums.values, sums.words);
#endif
    return sums;
}

Boid respond(Boid boid, Sums sums) {
    Boid after = boid;
    respondToSums(boid, sums.values, sums.words, after);
    return after;
}
#endif
