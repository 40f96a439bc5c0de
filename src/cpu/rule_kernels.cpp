// Runs a user's rule as a model: with SIMD code for each instruction set, and with scalar code for the
// reference.
#include "cpu/kernels.h"
#include "cpu/scalar_search.h"
#include "cpu/targets.h"
#include "dialect/scalar_interpreter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/rule_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace murmur {
namespace {
namespace HWY_NAMESPACE {

using namespace key;

#include "cpu/lanes.inl"
// These need the lanes.
#include "cpu/load_boids.inl"
#include "cpu/spans.inl"
// Each of these needs the files above it.
#include "cpu/candidates.inl"
#include "cpu/neighbor_search.inl"
#include "dialect/rule_operations.inl"
#include "dialect/rule_vector.inl"
#define RULES_NAME Interpreter
#define RULES_FILE "dialect/rule_interpreter.inl"
#include "dialect/rule_struct.inl"
#undef RULES_FILE
#define RULES_NAME RuleSearch
#define RULES_FILE "cpu/rule_search.inl"
#include "dialect/rule_struct.inl"
#undef RULES_FILE

/// respond() runs on this many vectors of boids at once. More would push its registers out of the cache.
constexpr std::uint32_t kRowsOfBoids = 16;

/// Gathers for one vector of boids. Returns false if it has met a crowd, and so needs FEATURE_CROWDS.
template <class R>
[[MURMUR_FLATTEN, gnu::noinline]] bool gatherFor(R rules, const Workspace& work, std::uint32_t first,
                                                 std::uint32_t used, std::size_t row) {
    const typename R::Boid boids = loadBoids<R>(work.sorted, first);
    rules.nearSquared = rules.interpreter.startGathering(work.sorted, first, work.sorted);
    for (;;) {
        SearchArrays<R::kDimensions> arrays;
        NeighborSearch<R> search(rules, work, arrays, boids, first, used);
        const auto sums = search.gather();
        if (!rules.has(FEATURE_CROWDS) && search.hasMetCrowd()) return false;
        store(search.neighborsWord(sums), work.neighbors + first);
        if (rules.interpreter.finishGathering(row, sums.contacts.seen)) return true;
    }
}

template <int Dimensions>
bool gatherIn(Interpreter<Dimensions>& interpreter, const Batch& batch, std::uint32_t first,
              std::size_t row) {
    const RuleInputs& inputs = interpreter.inputs;
    const std::uint32_t used = std::min(kLanes, batch.end - first);
    // More copies of the search take time to compile, so they are not built for old processors.
    if constexpr (kLanes >= 8 || !HWY_ARCH_X86) {
        constexpr std::uint32_t kRare = FEATURE_CROWDS | FEATURE_NEAREST;
        constexpr std::uint32_t kNotPlain = kRare | FEATURE_SPECIES;
        if ((inputs.features & kNotPlain) == 0)
            return gatherFor(
                RuleSearch<Dimensions, 0, ~kNotPlain>{.inputs = inputs, .interpreter = interpreter},
                batch.work, first, used, row);
        if ((inputs.features & kRare) == 0)
            return gatherFor(RuleSearch<Dimensions, 0, ~kRare>{.inputs = inputs, .interpreter = interpreter},
                             batch.work, first, used, row);
    }
    return gatherFor(RuleSearch<Dimensions>{.inputs = inputs, .interpreter = interpreter}, batch.work, first,
                     used, row);
}

template <int Dimensions>
std::uint32_t respondIn(const RuleInputs& inputs, const Batch& batch) {
    Interpreter<Dimensions> interpreter{inputs};
    const bool gathers = inputs.looks && inputs.stage != Stage::Resolve;
    const rule::Listing& listing =
        inputs.stage == Stage::Claim ? interpreter.listings.claim : interpreter.listings.respond;
    std::uint32_t next = batch.begin;
    for (bool goesOn = true; goesOn && next < batch.end;) {
        const std::uint32_t first = next;
        std::uint32_t rows = 0;
        for (; rows < kRowsOfBoids && next < batch.end; ++rows, next += kLanes) {
            goesOn = !gathers || gatherIn(interpreter, batch, next, rows);
            if (!goesOn) break;
        }
        if (inputs.stage != Stage::Whole) {
            std::uint32_t* kept = inputs.keptSums + first * interpreter.sumsEachRow;
            const std::size_t words = interpreter.sumsEachRow * rows * kLanes;
            inputs.stage == Stage::Claim ? std::copy_n(interpreter.finishedSums, words, kept)
                                         : std::copy_n(kept, words, interpreter.finishedSums);
        }
        interpreter.change(listing, batch.work.sorted, first, rows, batch.work.present);
        interpreter.storeActs(listing, first, rows);
    }
    return std::min(next, batch.end);
}

void runOnCells(const RuleInputs& inputs, const rule::Listing& listing, std::size_t begin, std::size_t end,
                std::uint32_t* to, std::size_t stride) {
    static_assert(CellLayout::kPadding % kLanes == 0);
    inputs.dimensions == 2 ? Interpreter<2>{inputs}.runOnCells(listing, begin, end, to, stride)
                           : Interpreter<3>{inputs}.runOnCells(listing, begin, end, to, stride);
}

std::uint32_t respond(const RuleInputs& inputs, const Batch& batch) {
    return inputs.dimensions == 2 ? respondIn<2>(inputs, batch) : respondIn<3>(inputs, batch);
}

template <int Dimensions>
void tallyIn(const RuleInputs& inputs, const Columns& boids, std::size_t begin, std::size_t end,
             bool findsLargest, Totals& totals) {
    constexpr std::size_t kAtOnce = std::size_t{rule::kRowsAtOnce} * kLanes;
    Interpreter<Dimensions> interpreter{inputs};
    for (; begin < end; begin += kAtOnce)
        interpreter.tally(boids, begin, std::min(kAtOnce, end - begin), findsLargest, totals);
}

void tallyPart(const RuleInputs& inputs, const Columns& boids, std::size_t begin, std::size_t end,
               bool findsLargest, Totals& totals) {
    (inputs.dimensions == 2 ? tallyIn<2> : tallyIn<3>)(inputs, boids, begin, end, findsLargest, totals);
}

}  // namespace HWY_NAMESPACE
}  // namespace
}  // namespace murmur
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace murmur {
namespace scalar {
namespace {

#define RULES_NAME RuleSearch
#define RULES_FILE "cpu/rule_search.inl"
#include "dialect/rule_struct.inl"
#undef RULES_FILE

template <int Dimensions>
void explainRule(Interpreter<Dimensions>& interpreter, const BoidState& before, const BoidState& after) {
    typename Interpreter<Dimensions>::Vec change;
    for (int axis = 0; axis < Dimensions; ++axis) change[axis] = after.velocity[axis] - before.velocity[axis];
    interpreter.explained("change", change);
    if (interpreter.inputs.sums == nullptr) return;
    for (const rule::NamedSum& sum : interpreter.listings.namedSums) {
        const std::uint32_t word =
            interpreter.finishedSums[sum.index + (sum.isWord ? interpreter.listings.realSums : 0)];
        interpreter.inputs.sums->emplace_back("sums." + sum.name, rule::numberIn(sum.type, word));
    }
}

/// This takes every pair as close, so it also checks the other backends' reasons to skip some.
template <int Dimensions>
Response respondByRule(const RuleInputs& inputs, const NumberedBoid& subject,
                       std::span<const Neighbor> others, std::vector<std::uint32_t>* seenIndices) {
    Interpreter<Dimensions> interpreter{inputs};
    RuleSearch<Dimensions, kMaxStateWords> rules{.inputs = inputs, .interpreter = interpreter};
    FewBoids<1> self;
    FewBoids<rule::kRowsAtOnce> queued;
    self.set(0, subject.boid, subject.index);
    rules.nearSquared = interpreter.startGathering(self.columns, 0, queued.columns);
    const auto boid = toRules(rules, subject.boid, subject.index);
    const auto senses = rules.sensesOf(boid);
    auto pairs = pairsInRange(rules, boid, senses, others);
    std::erase_if(pairs, [&](const auto& pair) { return !rules.heeds(senses, pair); });
    auto sums = rules.noSums();
    do {
        sums = rules.noSums();
        for (const auto& pair : pairs) {
            const std::size_t row = interpreter.pairs.count;
            for (int axis = 0; axis < Dimensions; ++axis)
                queued.columns.velocity[axis][row] = pair.velocity[axis];
            for (int word = 0; word < inputs.stateWords; ++word)
                queued.columns.state[word][row] = pair.state[word];
            queued.columns.tag[row] = pair.tag;
            interpreter.pairs.slots[row] = static_cast<std::int32_t>(row);
            rules.queue(row, sums, pair);
            interpreter.pairs.closeCount = ++interpreter.pairs.count;
            if (row + 1 == rule::kRowsAtOnce || &pair == &pairs.back()) interpreter.gatherPairs();
        }
    } while (!interpreter.finishGathering(0, sums.contacts.seen));
    for (std::size_t i = 0; seenIndices != nullptr && i < pairs.size(); ++i)
        seenIndices->push_back(pairs[i].tag & INDEX_MASK);
    const rule::Listing& listing =
        inputs.stage == Stage::Claim ? interpreter.listings.claim : interpreter.listings.respond;
    interpreter.change(listing, self.columns, 0, 1, self.columns);
    interpreter.storeActs(listing, subject.index, 1);
    explainRule(interpreter, subject.boid, self[0]);
    return {self[0], static_cast<std::uint32_t>(sums.contacts.seen), std::sqrt(senses.ranges.farSquared),
            std::sqrt(senses.ranges.nearSquared)};
}

Response respondScalar(const RuleInputs& inputs, const NumberedBoid& subject,
                       std::span<const Neighbor> others, std::vector<std::uint32_t>* seenIndices) {
    return (inputs.dimensions == 2 ? respondByRule<2> : respondByRule<3>)(inputs, subject, others,
                                                                          seenIndices);
}

}  // namespace
}  // namespace scalar

namespace {

HWY_EXPORT(respond);
HWY_EXPORT(tallyPart);
HWY_EXPORT(runOnCells);

std::uint32_t respondOnBestTarget(const RuleInputs& inputs, const Batch& batch) {
    return HWY_DYNAMIC_DISPATCH(respond)(inputs, batch);
}

}  // namespace

template <>
ModelKernels kernelsOfModel<indexOfModel("rule")>() {
    return {respondOnBestTarget, scalar::respondScalar};
}

void kernels::runOnCells(const RuleInputs& inputs, const rule::Listing& listing, std::size_t begin,
                         std::size_t end, std::uint32_t* to, std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(runOnCells)(inputs, listing, begin, end, to, stride);
}

void kernels::tallyByRule(RuleInputs& inputs, const Columns& boids, std::uint32_t count) {
    murmur::tallyByRule(inputs, count,
                        [&](std::size_t begin, std::size_t end, bool findsLargest, Totals& totals) {
                            HWY_DYNAMIC_DISPATCH(tallyPart)(inputs, boids, begin, end, findsLargest, totals);
                        });
}

}  // namespace murmur
#endif
