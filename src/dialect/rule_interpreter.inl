// Runs a user's rule as a model on the CPU, as shaders/models/rule.glsl does on the GPU. Use it as the RULES_FILE of
// rule_struct.inl, after including rule_operations.inl.
//
// gather() only queues its pair. Each step of the rule then runs on the whole queue, which spreads the cost of decoding
// the step.

#include "models/rule_math.glsl"
#include "models/rule_world.glsl"

struct Senses {
    Ranges ranges;
};

struct Sums {
    Contacts contacts;
};

const rule::Program& program = *inputs.rule;
std::uint32_t* scratch = scratchWords(std::size_t{program.registers()} * kLanes);
/// The boids being stepped, their queue of pairs, and their wide sums.
Boid subject{};
Pair queue[rule::kPairsAtOnce]{};
std::size_t queued = 0;
RuleSum ruleSums[rule::kMaxSums]{};
/// The outputs of a rule's functions other than gather().
Word results[rule::kFirstMemoryResult + rule::kMaxMemory]{};

void addAmounts(RuleSum& total, Operand amounts) {
    if (HAS(FEATURE_CROWDS)) {
        for (std::size_t row = 0; row < queued; ++row)
            addWeighed(total, unpacked<Real>(amounts[row]), queue[row].counts, queue[row].weight);
        return;
    }
    RuleSum plain = noRuleSum();
    for (std::size_t row = 0; row < queued; ++row) addPlainly(plain, unpacked<Real>(amounts[row]), queue[row].counts);
    addToWide(total, plain);
}

/// With IsOfPair, runs the per-pair steps on the whole queue. Otherwise, runs the other steps once.
template <bool IsOfPair>
[[gnu::flatten, gnu::noinline]] void run(const rule::Listing& listing) {
    const rule::Step* step = listing.steps.data() + (IsOfPair ? listing.firstOfPair : 0);
    const rule::Step* end = listing.steps.data() + (IsOfPair ? listing.steps.size() : listing.firstOfPair);
    const std::size_t rows = queued;
    std::uint32_t* registers = scratch;
    const Boid& boid = subject;
    while (step != end) {
        const auto i = static_cast<int>(step->index);
        switch (step->op) {
#define pair queue[row]
#define OPERATION(...)
#define READING(name, Result, A, B, C, cost, readsPair, expression) \
    case rule::Op::name:                                            \
        MURMUR_FOR_EACH_ROW(A, B, C, expression)                    \
        break;
#include "rule/operations.inl"
#undef READING
#undef OPERATION
#undef pair
            case rule::Op::Result:
                if (IsOfPair) {
                    addAmounts(ruleSums[i], Operand(*step, 0, registers));
                } else {
                    results[i] = load(Operand(*step, 0, registers).first);
                }
                break;
            default:
                step = PureSteps().run<IsOfPair>(step, end, registers, rows);
                continue;
        }
        ++step;
    }
}

Senses sensesOf(Boid boid) {
    subject = boid;
    queued = 0;
    for (std::size_t sum = 0; sum < program.sums.size(); ++sum) ruleSums[sum] = noRuleSum();
    run<false>(program.gather);
    return {rangesOfRule(boid)};
}

Sums noSums() {
    return {noContacts()};
}

/// Returns what gather() would, without queueing the pair.
Mask heeds(const Senses& senses, const Pair& pair) {
    return isInReach(pair, senses.ranges);
}

void emptyQueue() {
    if (queued > 0) run<true>(program.gather);
    queued = 0;
}

Mask gather(Sums& sums, const Senses& senses, const Pair& pair) {
    const Mask seen = heeds(senses, pair);
    countIf(sums.contacts.seen, pair, seen);
    Pair& place = queue[queued];
    place.offset = pair.offset;
    place.squaredDistance = pair.squaredDistance;
    place.velocity = pair.velocity;
    place.tag = pair.tag;
    if (inputs.stateWords > 0) {
        for (int word = 0; word < STATE_WORDS; ++word) place.state[word] = pair.state[word];
    }
    place.counts = seen;
    if (HAS(FEATURE_CROWDS)) place.weight = pair.weight;
    queued += anyLane(seen) ? 1 : 0;
    if (queued == rule::kPairsAtOnce) emptyQueue();
    return seen;
}

/// Returns the boid after running the listing of a rule's respond() or start() on it.
Boid changedBy(const rule::Listing& listing, Boid boid) {
    subject = boid;
    run<false>(listing);
    for (int axis = 0; axis < DIM; ++axis) boid.velocity[axis] = fromBits(results[axis]);
    for (int word = 0; word < inputs.stateWords; ++word) boid.state[word] = results[rule::kFirstMemoryResult + word];
    return boid;
}

Boid respond(Boid boid, const Sums& /*sums*/) {
    emptyQueue();
    const Boid after = changedBy(program.respond, boid);
    if constexpr (std::is_same_v<Real, float>) {
        const Vec change = after.velocity - boid.velocity;
        EXPLAIN(change);
        for (std::size_t sum = 0; inputs.sums != nullptr && sum < program.sums.size(); ++sum)
            inputs.sums->push_back(valueOf(ruleSums[sum]));
    }
    return after;
}
