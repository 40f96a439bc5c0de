// Runs a user's rule as a model on the GPU. src/dialect/rule_interpreter.inl does the same on the CPU.
#include "models/rule_rounding.glsl"
#include "models/rule_math.glsl"
#include "models/rule_world.glsl"

void addAmount(inout RuleSum total, float amount, bool seen, int weight) {
    if (HAS(FEATURE_CROWDS)) {
        addWeighed(total, amount, seen, weight);
    } else {
        addPlainly(total, amount, seen);
    }
}

#include USER_RULE

struct Senses {
    Ranges ranges;
    Known known;
};

struct Sums {
    Contacts contacts;
    RuleSum all[SUMS];
};

Senses sensesOf(Boid boid) {
    Senses senses;
    senses.ranges = rangesOfRule(boid);
    prepareToGather(boid, senses.known);
    return senses;
}

Sums noSums() {
    Sums sums;
    sums.contacts = noContacts();
    for (int i = 0; i < SUMS; ++i) sums.all[i] = noRuleSum();
    return sums;
}

bool gather(inout Sums sums, Senses senses, Pair pair) {
    bool seen = isInReach(pair, senses.ranges);
    gatherPair(sums.all, senses.known, pair, seen);
    countIf(sums.contacts.seen, pair, seen);
    return seen;
}

Boid respond(Boid boid, Sums sums) {
    for (int i = 0; !HAS_ALWAYS(FEATURE_CROWDS) && i < SUMS; ++i) {
        RuleSum plain = sums.all[i];
        sums.all[i] = noRuleSum();
        addToWide(sums.all[i], plain);
    }
    Boid after = boid;
    respondToSums(boid, sums.all, after);
    return after;
}
