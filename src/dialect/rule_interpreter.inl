// Runs the listings of a user's rule on the CPU. Use it as the RULES_FILE of rule_struct.inl, after including
// rule_operations.inl.
//
// Each step runs on many rows before the next one does, which spreads the cost of decoding it. In gather, the
// rows are the neighbours of one vector of boids. In the other functions, they are consecutive vectors of
// boids.

Word fetchCell(Int index) {
    return inputs.cells != nullptr ? lookUp(inputs.cells, index) : Word(0U);
}

Word fetchClaim(Int index) {
    return inputs.claims != nullptr ? lookUp(inputs.claims, index) : Word(0U);
}

Word fetchTexel(Int index) {
    return inputs.pictures != nullptr ? lookUp(inputs.pictures, index) : Word(0U);
}

[[nodiscard]] int countBoids() const {
    return static_cast<int>(inputs.count);
}

#include "models/rule_math.glsl"
#include "models/rule_sums.glsl"
#include "models/rule_world.glsl"
#include "models/rule_cells.glsl"

const rule::Listings& listings = *inputs.rule->listings;
const std::size_t sumsEachRow = listings.realSums + listings.sumWords;
const std::size_t mostRegisters = listings.mostRegistersBesideGather();
std::uint32_t* const gatherRegisters =
    scratchWords((listings.gather.registers + mostRegisters + sumsEachRow * rule::kRowsAtOnce) * kLanes);
std::uint32_t* const otherRegisters = gatherRegisters + std::size_t{listings.gather.registers} * kLanes;
/// For each row, this holds the values of the sums of floats, and then the words.
std::uint32_t* const finishedSums = otherRegisters + mostRegisters * kLanes;

/// The first row of boids starts at this slot of these columns.
const Columns* boids = nullptr;
std::size_t firstSlot = 0;
std::size_t firstCell = 0;
PairRows pairs{};
RuleSum realSums[rule::kMaxSums]{};
Word sumWords[rule::kMaxSumWords]{};
bool isScaled = false;
/// The most neighbours that a lane had in the last vector of boids, which is a good guess for the next.
int mostSeen = INT16_MAX;
bool hasGatherConstants = false;

// These let an expression of operations.inl load only the one field that it names.
template <class Number, std::size_t Count>
struct OwnField {
    const std::array<Number*, Count>& columns;
    std::size_t slot;

    auto operator[](int index) const { return load(columns[index] + slot); }
};

template <class Number, std::size_t Count>
struct OthersField {
    const std::array<Number*, Count>& columns;
    const PairRows& pairs;
    std::size_t row;
    bool isPacked;

    auto operator[](int index) const { return fetchOthers(columns[index], pairs, row, isPacked); }
};

template <class Type>
struct FinishedSums {
    const std::uint32_t* first;

    Type operator[](int index) const {
        return std::bit_cast<Type>(load(first + index * std::ptrdiff_t{kLanes}));
    }
};

struct BoidInRow {
    OwnField<std::uint32_t, 3> position;
    OwnField<float, 3> velocity;
    OwnField<std::uint32_t, kMaxStateWords> state;
    Word tag;
};

struct PairInRow {
    Vec offset;  ///< The search stores this straight into registers, so nothing reads it here.
    Real squaredDistance;
    OthersField<float, 3> velocity;
    OthersField<std::uint32_t, kMaxStateWords> state;
    Word tag;
};

template <class Number>
static auto fetchOthers(const Number* column, const PairRows& pairs, std::size_t row, bool isPacked) {
    using Fetched = decltype(load(column));
    return isPacked ? lookUp(column, pairs.laneSlots[row]) : Fetched(column[pairs.slots[row]]);
}

BoidInRow boidAt(std::size_t slot) {
    return {{boids->position, slot}, {boids->velocity, slot}, {boids->state, slot}, load(boids->tag + slot)};
}

PairInRow pairAt(std::size_t row, bool isPacked) {
    const Columns& others = *pairs.others;
    return {{},
            pairs.squaredDistances[row],
            {others.velocity, pairs, row, isPacked},
            {others.state, pairs, row, isPacked},
            fetchOthers(others.tag, pairs, row, isPacked)};
}

struct AmountsInRegisters {
    Operand operand;

    Real operator[](std::size_t row) const { return unpacked<Real>(operand[row]); }
};

struct AmountsInColumn {
    const float* column;
    const std::int32_t* slots;

    Real operator[](std::size_t row) const { return column[slots[row]]; }
};

template <class Amounts>
void addAmounts(RuleSum& sum, Amounts amounts, std::size_t rows) {
    Digits digits = sum.digits;
    if (HAS(FEATURE_CROWDS | FEATURE_FIXED_SUMS) || isScaled) {
        for (std::size_t row = 0; row < rows; ++row) {
            const Real amount = choose(pairs.seen[row], amounts[row], Real(0.0F));
            const Int weight = HAS(FEATURE_CROWDS) ? pairs.weights[row] : Int(1);
            HAS(FEATURE_FIXED_SUMS) ? addFixed(digits, amount, weight)
                                    : addScaled(digits, amount, sum.shift, weight);
        }
    } else {
#pragma GCC unroll 4
        for (std::size_t row = 0; row < rows; ++row)
            addWithBias(digits, choose(pairs.seen[row], amounts[row], Real(0.0F)));
        removeBias(digits, static_cast<uint>(rows));
    }
    sum.digits = digits;
    if (!HAS(FEATURE_FIXED_SUMS)) carry(sum);
}

/// Returns whether a sum takes this step's value straight from the flock, which saves storing it for each
/// row.
[[nodiscard]] bool isReadInPlace(const rule::Step& step) const {
    return step.op == rule::Op::OtherVelocity && step.isOnlySummed && !pairs.isPacked;
}

void addReal(const rule::Step& step, std::uint32_t* registers, std::size_t rows) {
    const rule::Step& amount = listings.gather.steps[step.operands[0]];
    if (isReadInPlace(amount))
        return addAmounts(realSums[step.index],
                          AmountsInColumn{pairs.others->velocity[amount.index], pairs.slots}, rows);
    addAmounts(realSums[step.index], AmountsInRegisters{{step, 0, registers}}, rows);
}

void addToWords(const rule::Step& step, std::uint32_t* registers, std::size_t rows) {
    const Operand a(step, 0, registers);
    const Operand b(step, 1, registers);
    const Operand c(step, 2, registers);
    Word word = sumWords[step.index];
    for (std::size_t row = 0; row < rows; ++row) {
        if (step.op == rule::Op::AddWhole) {
            addWhole(word, unpacked<Int>(a[row]), pairs.seen[row], pairs.weights[row]);
        } else if (step.op == rule::Op::Hold) {
            word = choose(unpacked<Mask>(a[row]), load(b[row]), word);
        } else {
            const Mask wins =
                outranks(word, sumWords[step.index + 1], unpacked<Mask>(a[row]) && pairs.seen[row],
                         unpacked<Real>(b[row]), unpacked<Int>(c[row]));
            store(packed(wins), registers + (step.home + row) * kLanes);
        }
    }
    sumWords[step.index] = word;
}

/// Each row's boids are `slotsEachRow` slots after those of the row before.
[[gnu::flatten, gnu::noinline]] void run(Steps steps, std::uint32_t* registers, std::size_t rows,
                                         std::size_t slotsEachRow) {
    const rule::Step* end = steps.data() + steps.size();
    for (const rule::Step* step = steps.data(); step != end;) {
        const auto i = static_cast<int>(step->index);
        switch (step->op) {
#define boid boidAt(firstSlot + row * slotsEachRow)
#define ownCell countingFrom(static_cast<std::uint32_t>(firstCell + row * kLanes))
#define pair pairAt(row, kIsPacked)
#define sums (FinishedSums<Real>{finishedSums + row * sumsEachRow * kLanes})
#define words (FinishedSums<Word>{finishedSums + (row * sumsEachRow + listings.realSums) * kLanes})
#define OPERATION(...)
#define GATHERING(...)
// The search has already stored the offsets. Each kind of row has its own loop, which then has no branch.
#define READING(name, Result, A, B, C, cost, readsPair, expression) \
    case rule::Op::name:                                            \
        if (rule::Op::name == rule::Op::Offset) break;              \
        if ((readsPair) && isReadInPlace(*step)) break;             \
        if ((readsPair) && pairs.isPacked) {                        \
            [[maybe_unused]] constexpr bool kIsPacked = true;       \
            MURMUR_FOR_EACH_ROW(A, B, C, expression)                \
        } else {                                                    \
            [[maybe_unused]] constexpr bool kIsPacked = false;      \
            MURMUR_FOR_EACH_ROW(A, B, C, expression)                \
        }                                                           \
        break;
#include "rule/operations.inl"
#undef READING
#undef GATHERING
#undef OPERATION
#undef words
#undef sums
#undef pair
#undef ownCell
#undef boid
            case rule::Op::AddReal:
                addReal(*step, registers, rows);
                break;
            case rule::Op::AddWhole:
            case rule::Op::Rank:
            case rule::Op::Hold:
                addToWords(*step, registers, rows);
                break;
            default:
                step = PureSteps().run(step, end, registers, rows);
                continue;
        }
        ++step;
    }
}

// ---- gather, for one vector of boids

void emptySums() {
    for (std::size_t sum = 0; sum < listings.realSums; ++sum) realSums[sum] = noRuleSum(realSums[sum].shift);
    std::fill_n(sumWords, listings.sumWords, Word(0U));
}

/// Returns the squared distance within which a pair is close.
Real startGathering(const Columns& from, std::size_t slot, const Columns& others) {
    const rule::Listing& gather = listings.gather;
    boids = &from;
    firstSlot = slot;
    pairs.others = &others;
    for (std::size_t sum = 0; isScaled && sum < listings.realSums; ++sum) realSums[sum].shift = Int(0);
    isScaled = false;
    emptySums();
    if (!std::exchange(hasGatherConstants, true))
        run(gather[rule::Section::Constants], gatherRegisters, 1, 0);
    run(gather[rule::Section::Boid], gatherRegisters, 1, 0);
    return gather.results.empty() ? Real(0.0F)
                                  : unpacked<Real>(Operand(gather.results[0], 0, gatherRegisters)[0]);
}

void storeOffset(int axis, std::size_t row, Real offset) {
    store(bitsOf(offset), gatherRegisters + (axis * rule::kRowsAtOnce + row) * kLanes);
}

void gatherPairs() {
    if (pairs.count > 0) run(listings.gather[rule::Section::Pair], gatherRegisters, pairs.count, 0);
    if (pairs.closeCount > 0)
        run(listings.gather[rule::Section::ClosePair], gatherRegisters, pairs.closeCount, 0);
    pairs.count = pairs.closeCount = 0;
}

/// Keeps the sums for respond, in that row. If it returns false, gather all the pairs again, and call it once
/// more.
bool finishGathering(std::size_t row, Int seen) {
    std::uint32_t* finished = finishedSums + row * sumsEachRow * kLanes;
    mostSeen = greatest(seen);
    const bool mayScale = !isScaled && !HAS(FEATURE_FIXED_SUMS);
    bool isDone = true;
    for (RuleSum& sum : std::span(realSums, listings.realSums)) {
        const Real value = HAS(FEATURE_FIXED_SUMS) ? fixedValueOf(sum.digits) : valueOf(sum);
        store(bitsOf(value), std::exchange(finished, finished + kLanes));
        const Mask needsIt = needsAnotherScale(sum.digits.largest, value, seen);
        if (!mayScale || !anyLane(needsIt)) continue;
        sum.shift = choose(needsIt, shiftFor(sum.digits.largest), Int(0));
        isDone = false;
    }
    for (const Word& word : std::span(sumWords, listings.sumWords))
        store(word, std::exchange(finished, finished + kLanes));
    if (!isDone) emptySums();
    isScaled = isScaled || !isDone;
    return isDone;
}

// ---- The other functions, for rows of boids

void runOnBoids(const rule::Listing& listing, const Columns& from, std::size_t slot, std::size_t rows) {
    boids = &from;
    firstSlot = slot;
    run(listing[rule::Section::Constants], otherRegisters, 1, 0);
    run(listing[rule::Section::Boid], otherRegisters, rows, kLanes);
}

[[nodiscard]] Word resultOf(const rule::Step& result, std::size_t row) const {
    return load(Operand(result, 0, otherRegisters)[row]);
}

/// Runs respond, its claims or start, and stores what it sets of the boids in the same slots of `to`.
void change(const rule::Listing& listing, const Columns& from, std::size_t slot, std::size_t rows,
            const Columns& to) {
    runOnBoids(listing, from, slot, rows);
    for (const rule::Step& result : listing.results) {
        const std::uint32_t index = result.index;
        if (index >= rule::kBoidResults) continue;
        std::uint32_t* column = index < rule::kPositionResult ? nullptr
                                : index < rule::kTagResult    ? to.position[index - rule::kPositionResult]
                                : index == rule::kTagResult   ? to.tag
                                                              : to.state[index - rule::kMemoryResult];
        for (std::size_t row = 0; row < rows; ++row) {
            const std::size_t at = slot + row * kLanes;
            column == nullptr ? store(fromBits(resultOf(result, row)), to.velocity[index] + at)
                              : store(resultOf(result, row), column + at);
        }
    }
}

/// Call this after change(). The first row's boids are at `slot` in the columns of the acts.
void storeActs(const rule::Listing& listing, std::size_t slot, std::size_t rows) {
    for (const rule::Step& result : listing.results) {
        for (std::size_t row = 0; inputs.acts != nullptr && result.index >= rule::kBoidResults && row < rows; ++row)
            store(resultOf(result, row), inputs.acts[result.index] + slot + row * kLanes);
    }
}

/// As RunOnCells describes.
void runOnCells(const rule::Listing& listing, std::size_t begin, std::size_t end, std::uint32_t* to, std::size_t stride) {
    constexpr std::size_t kRows = std::min<std::size_t>(rule::kRowsAtOnce, 256 / kLanes);
    // A uniform is read through a boid's tag, though here its value does not matter.
    std::uint32_t tags[kRows * kLanes] = {};
    const Columns noBoids{.tag = tags};
    for (firstCell = begin; firstCell < end; firstCell += kRows * kLanes) {
        const std::size_t rows = std::min(kRows, (end - firstCell) / kLanes);
        runOnBoids(listing, noBoids, 0, rows);
        for (const rule::Step& result : listing.results) {
            for (std::size_t row = 0; row < rows; ++row)
                store(resultOf(result, row), to + result.index * stride + (firstCell - begin) + row * kLanes);
        }
    }
    boids = nullptr;
}

/// Does one of the two passes of shaders/sim/tally_rule.comp, for up to kRowsAtOnce rows of boids.
void tally(const Columns& from, std::size_t slot, std::size_t count, bool findsLargest, Totals& totals) {
    const std::size_t rows = (count + kLanes - 1) / kLanes;
    runOnBoids(listings.tally, from, slot, rows);
    for (const rule::Step& result : listings.tally.results) {
        const auto index = static_cast<int>(result.index);
        const Int shift = findsLargest ? Int(0) : shiftOfTotal(index);
        Digits digits = noDigits();
        for (std::size_t row = 0; row < rows; ++row) {
            const Mask isBoid = countingFrom(0) < Int(static_cast<int>(count - row * kLanes));
            const Word amount = choose(isBoid, resultOf(result, row), Word(0U));
            if (result.type == rule::Scalar::Real) addScaled(digits, fromBits(amount), shift, Int(1));
            if (result.type != rule::Scalar::Real) addWholeTerm(digits, asInt(amount));
        }
        std::uint32_t lanes[3][kLanes];
        store(bitsOf(digits.largest), lanes[0]);
        store(digits.high, lanes[1]);
        store(digits.low, lanes[2]);
        std::int64_t* channels = &totals[channelOfTotal(index)];
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            if (findsLargest) channels[0] = std::max<std::int64_t>(channels[0], lanes[0][lane]);
            for (int digit = 1; !findsLargest && digit <= 2; ++digit)
                channels[digit] += static_cast<std::int32_t>(lanes[digit][lane]);
        }
    }
}
