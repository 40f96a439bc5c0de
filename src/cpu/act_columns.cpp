#include "cpu/act_columns.h"

#include <atomic>

#include "dialect/scalar_interpreter.h"

namespace murmur {
namespace {

constexpr std::size_t kAtOnce = 1 << 14;

/// The shared code that is used here is the same in 2D and in 3D.
using Shared = scalar::Interpreter<2>;

void raiseTo(std::uint32_t& word, std::uint32_t value) {
    const std::atomic_ref shared(word);
    std::uint32_t seen = shared.load(std::memory_order_relaxed);
    while (seen < value && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) continue;
}

}  // namespace

void ActColumns::begin(RuleInputs& inputs, const CellLayout& grid) {
    const rule::Acts& acts = inputs.rule->acts;
    const std::array listings = {&inputs.rule->listings->claim, &inputs.rule->listings->respond};
    std::vector<std::uint32_t> results;
    for (const rule::Listing* listing : listings) {
        for (const rule::Step& result : listing->results) {
            if (result.index >= rule::kBoidResults) results.push_back(result.index);
        }
    }
    const std::size_t slots = inputs.count + kWidestLanes;
    const std::size_t sums = acts.hasClaims() ? Shared{inputs}.sumsEachRow : 0;
    words_.resize(std::max(words_.size(), slots * (results.size() + sums)));
    byResult_.assign(rule::cellResultOf(acts.cellChanges()), nullptr);
    for (std::size_t column = 0; column < results.size(); ++column)
        byResult_[results[column]] = &words_[column * slots];
    claims_.assign(acts.hasClaims() ? grid.stride() + slots : 0, 0);
    deposits_.resize(acts.deposits > 0 ? grid.count() : 0);
    if (inputs.rule->hasUpdate && updated_.grid != grid) updated_ = CellState(grid);
    inputs.acts = byResult_.data();
    inputs.keptSums = words_.data() + results.size() * slots;
    inputs.claims = claims_.data();
}

void ActColumns::claim(const RuleInputs& inputs, std::uint32_t begin, std::uint32_t end,
                       const std::uint32_t* tags) {
    Shared shared{inputs};
    for (std::uint32_t slot = begin; slot < end; ++slot) {
        const std::uint32_t tag = tags[slot - begin];
        if (isSet(rule::kClaimedCellResult, slot))
            raiseTo(claims_[byResult_[rule::kClaimedCellResult][slot] - 1], shared.ticketOf(tag, DRAW_TAKE));
        if (isSet(rule::kClaimedPreyResult, slot)) {
            const auto prey = static_cast<int>(byResult_[rule::kClaimedPreyResult][slot] - 1);
            raiseTo(claims_[shared.claimOnPrey(prey)], shared.ticketOf(tag, DRAW_EAT));
        }
    }
}

/// Only one boid takes from each cell, so no two threads write to the same one.
void ActColumns::take(const RuleInputs& inputs, int field, CellState& cells) const {
    const std::uint32_t* targets = byResult_[rule::cellResultOf(0)];
    const std::uint32_t* amounts = byResult_[rule::cellResultOf(0) + 1 + field];
    const std::span values = cells.field(field);
    parallelFor(inputs.count, kAtOnce, [&](std::size_t begin, std::size_t end) {
        Shared shared{inputs};
        for (std::size_t slot = begin; slot < end; ++slot) {
            if (targets[slot] == 0) continue;
            std::uint32_t& value = values[targets[slot] - 1];
            value = scalar::bitsOf(shared.kept(scalar::fromBits(value) - scalar::fromBits(amounts[slot])));
        }
    });
}

void ActColumns::deposit(const RuleInputs& inputs, int field, CellState& cells) {
    const rule::Acts& acts = inputs.rule->acts;
    const auto forDeposits = [&](const auto& visit) {
        parallelFor(inputs.count, kAtOnce, [&](std::size_t begin, std::size_t end) {
            for (int change = acts.takes ? 1 : 0; change < acts.cellChanges(); ++change) {
                const std::uint32_t first = rule::cellResultOf(change);
                visit(std::span(byResult_[first] + begin, end - begin), byResult_[first + 1 + field] + begin);
            }
        });
    };
    std::uint32_t largestBits = 0;
    forDeposits([&](std::span<const std::uint32_t> targets, const std::uint32_t* amounts) {
        std::uint32_t most = 0;
        for (std::size_t i = 0; i < targets.size(); ++i)
            most = std::max(most, targets[i] != 0 ? amounts[i] << 1 >> 1 : 0);
        raiseTo(largestBits, most);
    });
    if (largestBits == 0) return;
    const float largest = scalar::fromBits(largestBits);

    forDeposits([&](std::span<const std::uint32_t> targets, const std::uint32_t* amounts) {
        constexpr std::size_t kAhead = 16;
        Shared shared{inputs};
        std::int64_t sum = 0;
        for (std::size_t i = 0; i < targets.size(); ++i) {
            if (i + kAhead < targets.size()) __builtin_prefetch(deposits_.data() + targets[i + kAhead], 1);
            if (targets[i] == 0) continue;
            sum += shared.termOfDeposit(scalar::fromBits(amounts[i]), largest);
            // A run of deposits in one cell takes one atomic, so that threads do not queue for it.
            if (i + 1 < targets.size() && targets[i + 1] == targets[i]) continue;
            std::atomic_ref(deposits_[targets[i] - 1])
                .fetch_add(std::exchange(sum, 0), std::memory_order_relaxed);
        }
    });
    const std::span values = cells.field(field);
    parallelFor(values.size(), kAtOnce, [&](std::size_t begin, std::size_t end) {
        Shared shared{inputs};
        for (std::size_t cell = begin; cell < end; ++cell) {
            const std::int64_t sum = std::exchange(deposits_[cell], 0);
            const auto low = static_cast<std::int32_t>(sum);
            const auto high = static_cast<std::int32_t>((sum - low) >> 32);
            values[cell] =
                scalar::bitsOf(shared.withDeposits(scalar::fromBits(values[cell]), high, low, largest));
        }
    });
}

void ActColumns::changeCells(const RuleInputs& inputs, RunOnCells run, CellState& cells) {
    const rule::Acts& acts = inputs.rule->acts;
    for (int field = 0; field < cells.grid.fields; ++field) {
        if ((acts.changedFields >> field & 1) == 0) continue;
        if (acts.takes) take(inputs, field, cells);
        if (acts.deposits > 0) deposit(inputs, field, cells);
    }
    if (!inputs.rule->hasUpdate) return;
    murmur::changeCells(inputs, inputs.rule->listings->update, run, updated_);
    std::swap(cells, updated_);
}

BoidState ActColumns::childOf(std::uint32_t slot, BoidShape shape) const {
    const auto word = [&](std::uint32_t result) { return byResult_[rule::kChildResults + result][slot]; };
    BoidState child;
    for (int axis = 0; axis < shape.dimensions; ++axis) {
        child.position[axis] = word(rule::kPositionResult + axis);
        child.velocity[axis] = scalar::fromBits(word(rule::kVelocityResult + axis));
    }
    child.species = speciesInTag(word(rule::kTagResult));
    for (int index = 0; index < shape.stateWords; ++index)
        child.state[index] = word(rule::kMemoryResult + index);
    return child;
}

std::uint32_t admitBirths(Census& census, std::uint32_t wanted, std::uint32_t capacity) {
    const std::uint32_t room = capacity - census.count;
    const auto ids = static_cast<std::uint32_t>(kMaxIds - census.nextId);
    census.refusals |= (wanted > room ? REFUSED_FOR_ROOM : 0) | (wanted > ids ? REFUSED_FOR_IDS : 0);
    const std::uint32_t births = std::min({wanted, room, ids});
    census.count += births;
    census.nextId += births;
    return births;
}

}  // namespace murmur
