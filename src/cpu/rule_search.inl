// Stands for a user's rule in the CPU's searches, as the RULES_FILE of rule_struct.inl. In place of gather(),
// it queues each pair for the interpreter.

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

/// Fills one row of the queue, but for the neighbour's slot.
void queue(std::size_t row, Sums& sums, const Pair& pair) {
    PairRows& pairs = interpreter.pairs;
    countIf(sums.contacts.seen, pair, pair.counts);
    for (int axis = 0; axis < DIM; ++axis) interpreter.storeOffset(axis, row, pair.offset[axis]);
    pairs.squaredDistances[row] = pair.squaredDistance;
    pairs.seen[row] = pair.counts;
    if (HAS(FEATURE_CROWDS)) pairs.weights[row] = pair.weight;
}

/// Gives each candidate a row. Most lanes of a row are then out of range, unless the flock is dense.
template <bool MayBeClose, class List, class Source>
void queueEach(const List& list, Sums& sums, const Source& source) {
    PairRows& pairs = interpreter.pairs;
    for (std::size_t i = 0; i < list.count;) {
        if (pairs.count == rule::kRowsAtOnce) interpreter.gatherPairs();
        std::size_t row = pairs.count;
        for (const std::size_t end = std::min<std::size_t>(list.count, i + rule::kRowsAtOnce - row); i < end;
             ++i) {
            pairs.slots[row] = list.slots[i];
            queue(row++, sums, source.judged(list.slots[i], MayBeClose));
        }
        pairs.count = row;
        if (MayBeClose) pairs.closeCount = row;
    }
}

/// Marks each lane's neighbours in words of bits, as the GPU does, and then gives each lane of a row its next
/// one.
template <bool MayBeClose, class List, class Source>
void queuePacked(const List& list, Sums& sums, const Source& source) {
    constexpr std::size_t kMarksInWord = 32;
    Word marks[std::extent_v<decltype(list.slots)> / kMarksInWord + 2];
    std::size_t words = 0;
    for (std::size_t i = 0; i < list.count; ++words) {
        Word marked = 0U;
        for (uint bit = 1; bit != 0 && i < list.count; bit <<= 1U, ++i)
            marked = marked | choose(source.judged(list.slots[i], MayBeClose).counts, Word(bit), Word(0U));
        marks[words] = marked;
    }
    marks[words] = 0U;
    PairRows& pairs = interpreter.pairs;
    for (Int first = 0;;) {
        // A lane that has used up its first word moves the others down.
        const Mask isSpent = marks[0] == Word(0U);
        Word left = 0U;
        for (std::size_t word = 0; word < words; ++word) {
            marks[word] = choose(isSpent, marks[word + 1], marks[word]);
            left = left | marks[word];
        }
        if (!anyLane(left != Word(0U))) return;
        first = first + choose(isSpent, Int(kMarksInWord), Int(0));
        const Word lowest = marks[0] & (Word(0U) - marks[0]);
        const Mask counts = lowest != Word(0U);
        marks[0] = marks[0] ^ lowest;
        const Int slots = lookUp(list.slots, choose(counts, first + binadeOf(toReal(asInt(lowest))), Int(0)));
        if (pairs.count == rule::kRowsAtOnce) interpreter.gatherPairs();
        pairs.laneSlots[pairs.count] = slots;
        queue(pairs.count++, sums, source.measured(slots, counts));
        if (MayBeClose) pairs.closeCount = pairs.count;
    }
}

/// Packing makes fewer rows, but each then needs loads from many addresses.
[[nodiscard]] bool isWorthPacking(std::int64_t close, std::int64_t distant) const {
    constexpr int kCostOfPackedRow = 250;
    const rule::Listing& gather = interpreter.listings.gather;
    const std::int64_t rows = close + distant;
    const std::int64_t cost = close * gather.pairCost() + distant * gather.costOf(rule::Section::Pair);
    const std::int64_t packedRows = interpreter.mostSeen + interpreter.mostSeen / 3;
    return packedRows * (cost + rows * kCostOfPackedRow) < rows * cost;
}

template <class Batch, class Source>
void gatherFrom(const Batch& candidates, Sums& sums, const Source& source) {
    interpreter.pairs.isPacked =
        !HAS(FEATURE_CROWDS) && isWorthPacking(candidates.close.count, candidates.distant.count);
    if (interpreter.pairs.isPacked) {
        queuePacked<true>(candidates.close, sums, source);
        queuePacked<false>(candidates.distant, sums, source);
    } else {
        queueEach<true>(candidates.close, sums, source);
        queueEach<false>(candidates.distant, sums, source);
    }
    interpreter.gatherPairs();
}
