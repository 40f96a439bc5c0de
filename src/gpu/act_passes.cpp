#include "gpu/act_passes.h"

#include <numeric>

#include "base/text.h"

namespace murmur {
namespace {

constexpr std::size_t kWordBytes = sizeof(std::uint32_t);
/// The cost of one unit of device::kMaxWork, in the units of src/rule/operations.inl.
constexpr double kCostOfWork = 100;

/// Returns the words of one of the three sets of marks.
std::size_t wordsOfMarks(std::size_t boids) {
    return boids / 32 + 1;
}

std::size_t firstMarkOf(const StepInputs& inputs) {
    return FIRST_COUNT + (inputs.acts().depositsAlike ? inputs.cells.stride() : 0);
}

}  // namespace

void ActPasses::reserve(const StepInputs& inputs, std::size_t mostBytes) {
    const rule::Acts acts = inputs.acts();
    const std::size_t capacity = inputs.search.capacity;
    const auto require = [&](std::size_t words, const char* key) {
        if (words * kWordBytes <= mostBytes) return;
        throw InputError(
            "with this {}, the rule needs a buffer of {} MiB, and this device's largest is {} MiB", key,
            withCommas((words * kWordBytes >> 20) + 1), withCommas(mostBytes >> 20))
            .about(Cause::BeyondDevice, key);
    };
    const std::size_t depositWords = acts.deposits > 0 && !acts.depositsAlike ? 2 * inputs.cells.words() : 0;
    const std::size_t claimWords = acts.hasClaims() ? inputs.cells.stride() + capacity : 0;
    require(std::max({inputs.cells.words(), depositWords, claimWords,
                      inputs.rule->hasCellColor ? 2 * inputs.cells.stride() : 0}),
            "cells.size");
    const std::size_t columns =
        (acts.depositsAlike ? 0 : acts.cellChanges()) * (1 + std::popcount(acts.changedFields)) +
        (acts.hatches ? 1 + inputs.stateWords : 0);
    const std::size_t recordWords = firstMarkOf(inputs) + 3 * wordsOfMarks(capacity) + columns * capacity;
    require(std::max(recordWords, capacity * std::max<std::size_t>(inputs.rule->keptSums, inputs.stateWords)),
            inputs.hasLife() ? "flock.capacity" : "flock.count");

    if (inputs.rule->hasUpdate && spareGrid_ != inputs.cells) {
        spareCells_ = device::Buffer(inputs.cells.words() * kWordBytes, device::Texel::Uint);
        spareCells_.clear(0, spareCells_.size());
        spareGrid_ = inputs.cells;
    }
    if (!acts.any()) return;
    hasStaleClaims_ = hasStaleClaims_ || claimWords * kWordBytes > claims_.size();
    claims_.reserve(claimWords * kWordBytes, device::Texel::Uint);
    keptSums_.reserve(inputs.rule->keptSums * capacity * kWordBytes, device::Texel::Uint);
    records_.reserve(recordWords * kWordBytes, device::Texel::Uint);
    children_.reserve(acts.hatches ? capacity * FlockBuffers::motionBytes(inputs.dimensions) : 0,
                      device::Texel::Uvec4);
    deposits_.reserve(depositWords * kWordBytes, device::Texel::Uvec4);
    if (!inputs.hasLife()) return;
    moves_.reserve((FIRST_MOVE + WORDS_OF_MOVE * capacity) * kWordBytes, device::Texel::Uint);
    const std::size_t markBytes = device::PrefixSum::bytesFor(3 * wordsOfMarks(capacity) + 1);
    markStarts_.reserve(markBytes, device::Texel::Uint);
    // The prefix sum leaves the counts at zero, so only a new buffer needs clearing.
    if (markBytes > markCounts_.size()) {
        markCounts_ = device::Buffer(markBytes, device::Texel::Uvec4);
        markCounts_.clear(0, markBytes);
    }
}

std::uint32_t ActPasses::beginLife() {
    std::vector<std::uint32_t> ids = flock_.hostIds.byIndex;
    std::vector<std::uint32_t> order(flock_.count);
    std::iota(order.begin(), order.end(), 0);
    if (ids.empty()) ids = order;
    hasIdRanks_ = !std::ranges::is_sorted(ids);
    const std::size_t bytes = (hasIdRanks_ ? 2 : 1) * kWordBytes * flock_.capacity;
    spareIds_.reserve(bytes, device::Texel::Uint);
    spareIds_.write(0, std::as_bytes(std::span(ids)));
    if (hasIdRanks_) {
        std::ranges::sort(order, {}, [&](std::uint32_t index) { return ids[index]; });
        std::vector<std::uint32_t> ranks(order.size());
        for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
        spareIds_.write(flock_.capacity * kWordBytes, std::as_bytes(std::span(ranks)));
    }
    std::swap(flock_.ids, spareIds_);
    spareIds_.reserve(bytes, device::Texel::Uint);
    flock_.isLiving = true;
    return hasIdRanks_ ? flock_.capacity : 0;
}

void ActPasses::bindForClaims() {
    if (std::exchange(hasStaleClaims_, true)) claims_.clear(0, claims_.size());
    claims_.bindStorage(CLAIMS_BLOCK);
    keptSums_.bindStorage(KEPT_SUMS_BLOCK);
}

void ActPasses::bindForStep(const StepInputs& inputs) {
    records_.clear(
        0, (firstMarkOf(inputs) + (inputs.hasLife() ? 3 * wordsOfMarks(flock_.count) : 0)) * kWordBytes);
    claims_.bindTexture(CLAIMS_UNIT);
    keptSums_.bindTexture(KEPT_SUMS_UNIT);
    records_.bindStorage(ACTS_BLOCK);
    children_.bindStorage(CHILDREN_BLOCK);
}

void ActPasses::changeCells(const StepInputs& inputs) {
    const rule::Acts acts = inputs.acts();
    if (acts.cellChanges() > 0) {
        records_.bindTexture(ACTS_UNIT);
        flock_.cells.bindStorage(CELLS_BLOCK);
    }
    if (isNeeded(Kernel::Deposit, inputs) && flock_.count > 0) {
        if (acts.deposits > 0) deposits_.clear(0, 2 * inputs.cells.words() * kWordBytes);
        deposits_.bindStorage(DEPOSITS_BLOCK);
        claims_.bindStorage(CLAIMS_BLOCK);
        kernels_->use(Kernel::Deposit, inputs);
        flock_.dispatch("deposit");
    }
    if (acts.deposits > 0 && flock_.count > 0) {
        deposits_.bindTexture(DEPOSITS_UNIT);
        kernels_->use(Kernel::AddDeposits, inputs);
        device::dispatch("add deposits", inputs.cells.stride() / 4);
    }
    if (!inputs.rule->hasUpdate) return;
    spareCells_.bindStorage(CELLS_BLOCK);
    device::dispatchInBatches("update cells", kernels_->use(Kernel::Update, inputs),
                              {inputs.cells.count(), 1 + inputs.rule->costs.update / kCostOfWork});
    std::swap(flock_.cells, spareCells_);
}

void ActPasses::turnOver(const StepInputs& inputs, device::Buffer& spareTags) {
    const std::size_t marks = (hasIdRanks_ ? 3 : 2) * wordsOfMarks(flock_.count);
    records_.bindTexture(ACTS_UNIT);
    markCounts_.bindStorage(COUNTS_BLOCK);
    kernels_->use(Kernel::CountMarks, inputs);
    device::dispatch("count marks", marks);
    kernels_->prefixSum.run(markCounts_, markStarts_, marks + 1);

    const std::uint32_t looping = std::min(flock_.count, kernels_->threadsForLoop());
    markStarts_.bindTexture(ACT_MARK_STARTS_UNIT);
    spareIds_.bindStorage(IDS_BLOCK);
    moves_.bindStorage(MOVES_BLOCK);
    kernels_->use(Kernel::TakeCensus, inputs);
    device::dispatch("take census", looping);

    flock_.tags.bindTexture(TAGS_UNIT);
    spareTags.bindStorage(TAGS_BLOCK);
    claims_.bindStorage(CLAIMS_BLOCK);
    kernels_->use(Kernel::Renumber, inputs);
    flock_.dispatch("renumber");
    std::swap(flock_.tags, spareTags);
    std::swap(flock_.ids, spareIds_);

    moves_.bindTexture(MOVES_UNIT);
    children_.bindTexture(CHILDREN_UNIT);
    flock_.motion.bindStorage(MOTION_BLOCK);
    flock_.previous.bindStorage(PREVIOUS_BLOCK);
    flock_.neighbors.bindStorage(NEIGHBORS_BLOCK);
    flock_.state.bindStorage(STATE_BLOCK);
    kernels_->use(Kernel::FillGaps, inputs);
    device::dispatch("fill gaps", looping);
    flock_.census.copyFrom(moves_, sizeof(CensusWords));
}

}  // namespace murmur
