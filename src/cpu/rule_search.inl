// Stands for a user's rule in the CPU's searches, as the RULES_FILE of rule_struct.inl. In place of gather(), it queues
// each pair for the interpreter.

#include "models/rule_math.glsl"
#include "models/rule_world.glsl"

struct Senses {
    Ranges ranges;
};

struct Sums {
    Contacts contacts;
};

Interpreter<DIM>& interpreter;
Real nearSquared{};  ///< The caller sets this for each vector of boids.

Senses sensesOf(Boid boid) {
    return {rangesOfRule(boid, nearSquared)};
}

Sums noSums() {
    return {noContacts()};
}

/// Returns what gather() would.
Mask heeds(const Senses& senses, const Pair& pair) {
    return isInReach(pair, senses.ranges);
}

/// Fills one row of the queue. `slot` is the neighbour's place in the columns that the interpreter was given.
void queue(std::size_t row, Sums& sums, const Senses& senses, const Pair& pair, std::int32_t slot) {
    PairRows& pairs = interpreter.pairs;
    const Mask seen = heeds(senses, pair);
    countIf(sums.contacts.seen, pair, seen);
    for (int axis = 0; axis < DIM; ++axis) pairs.offsets[axis][row] = pair.offset[axis];
    pairs.squaredDistances[row] = pair.squaredDistance;
    pairs.seen[row] = seen;
    if (HAS(FEATURE_CROWDS)) pairs.weights[row] = pair.weight;
    pairs.slots[row] = slot;
}
