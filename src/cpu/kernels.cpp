#include "cpu/kernels.h"

#include "cpu/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace murmur::kernels::HWY_NAMESPACE {

#include "cpu/lanes.inl"
// These two need the lanes.
#include "cpu/load_boids.inl"
#include "dialect/common_rules.inl"

/// Returns each lane's bin in that lane's own grid.
template <class R>
Int binsOf(R& rules, const typename R::Boid& boids, Word sampleInfo) {
    if (!rules.has(FEATURE_SPECIES | FEATURE_CROWDS))
        return rules.binIn(rules.search.grids[0], boids.position);
    const Int grids = rules.gridOf(boids.tag, sampleInfo);
    Int bins = 0;
    for (Mask waiting(true); anyLane(waiting);) {
        const int grid = laneOf(grids, __builtin_ctz(bitsOf(waiting)));
        const Mask lanes = grids == Int(grid);
        bins = choose(lanes, rules.binIn(rules.search.grids[grid], boids.position), bins);
        waiting = waiting && !lanes;
    }
    return bins;
}

// These are structs because a lambda would not be compiled for this instruction set.
struct BinPass : Batch {
    BatchBins& bins;

    template <class R>
    [[MURMUR_FLATTEN]] void operator()(R rules) const {
        for (std::uint32_t first = begin; first < end; first += kLanes)
            store(binsOf(rules, loadBoids<R>(work.present, first), Word(0U)), &bins[first - begin]);
    }
};

struct SamplePass : Batch {
    int tier;
    BatchBins& bins;

    template <class R>
    [[MURMUR_FLATTEN]] void operator()(R rules) const {
        for (std::uint32_t first = begin; first < end; first += kLanes) {
            const typename R::Boid boids = loadBoids<R>(work.present, first);
            Word rank = load(work.ranks + first);
            const Word sampleInfo = rank >> SAMPLE_INFO_BIT;
            const Int grids = rules.gridOf(boids.tag, sampleInfo);
            const Mask isBoid = countingFrom(first) < Int(static_cast<int>(end));
            Mask crowded(false);
            for (int index = tier * rules.search.speciesGroups;
                 index < (tier + 1) * rules.search.speciesGroups; ++index) {
                const Mask lanes = isBoid && grids == Int(index);
                if (!anyLane(lanes)) continue;
                const Grid& grid = rules.search.grids[index];
                const Int crowd =
                    asInt(lookUp<std::uint32_t>(work.binStarts, rules.binIn(grid, boids.position)));
                const Mask over = lanes && crowd > Int(grid.crowdLimit);
                if (!anyLane(over)) continue;
                rank = choose(over,
                              rules.sampleInfoInCrowd(grid, tier, boids.tag, sampleInfo, crowd)
                                  << SAMPLE_INFO_BIT,
                              rank);
                crowded = crowded || over;
            }
            store(rank, work.ranks + first);
            store(choose(crowded, binsOf(rules, boids, rank >> SAMPLE_INFO_BIT), Int(-1)),
                  &bins[first - begin]);
        }
    }
};

struct ScatterPass : Batch {
    static constexpr std::uint32_t kAtOnce = 512;

    template <class R>
    [[MURMUR_FLATTEN]] void operator()(R rules) const {
        std::uint32_t slots[kAtOnce];
        for (std::uint32_t first = begin; first < end; first += kAtOnce) {
            const std::uint32_t count = std::min(kAtOnce, end - first);
            for (std::uint32_t i = 0; i < count; i += kLanes) {
                const Word sampleInfo = load(work.ranks + first + i) >> SAMPLE_INFO_BIT;
                store(asWord(binsOf(rules, loadBoids<R>(work.present, first + i), sampleInfo)), slots + i);
            }
            // These scalar loads are faster than a vector's gather.
            for (std::uint32_t i = 0; i < count; ++i)
                slots[i] = (work.binStarts[slots[i]] & SLOT_MASK) +
                           (work.ranks[std::size_t{first} + i] & INDEX_MASK);
            for (std::uint32_t i = 0; work.tiers > 1 && i < count; ++i)
                work.sampleInfos[slots[i]] = work.ranks[first + i] >> SAMPLE_INFO_BIT;
            for (int axis = 0; axis < R::kDimensions; ++axis) {
                place(work.present.position[axis] + first, slots, count, work.sorted.position[axis]);
                place(work.present.velocity[axis] + first, slots, count, work.sorted.velocity[axis]);
            }
            place(work.present.tag + first, slots, count, work.sorted.tag);
            if (R::kDimensions == 3) place(work.present.rest + first, slots, count, work.sorted.rest);
            for (int word = 0; word < rules.inputs.stateWords; ++word)
                place(work.present.state[word] + first, slots, count, work.sorted.state[word]);
        }
    }

    template <class Number>
    static void place(const Number* from, const std::uint32_t* slots, std::uint32_t count, Number* to) {
        // The processor's own prefetcher loses track of so many short runs. Most boids keep their order, so
        // this column's next run lies just beyond this one.
        for (std::uint32_t i = 0; i < count; i += 16) {
            __builtin_prefetch(from + i + kAtOnce);
            __builtin_prefetch(to + slots[i] + kAtOnce, 1);
            for (std::uint32_t j = i; j < std::min(i + 16, count); ++j) to[slots[j]] = from[j];
        }
    }
};

struct MovePass : Batch {
    BatchBins& bins;

    template <class R>
    [[MURMUR_FLATTEN, gnu::noinline]] void operator()(R rules) const {
        const Columns& to = work.present;
        for (std::uint32_t first = begin; first < end; first += kLanes) {
            typename R::Boid boids = loadBoids<R>(work.sorted, first);
            const typename R::Vec before = boids.velocity;
            for (int axis = 0; axis < R::kDimensions; ++axis)
                boids.velocity[axis] = load(to.velocity[axis] + first);
            if (const rule::Program* rule = rules.inputs.rule) {
                for (int axis = 0; rule->setsPosition && axis < R::kDimensions; ++axis)
                    boids.position[axis] = load(to.position[axis] + first);
                if (rule->setsSpecies) boids.tag = load(to.tag + first);
            }
            boids = rules.moved(boids, before);
            for (int axis = 0; axis < R::kDimensions; ++axis) {
                store(boids.position[axis], to.position[axis] + first);
                store(boids.velocity[axis], to.velocity[axis] + first);
            }
            store(boids.tag, to.tag + first);
            if (R::kDimensions == 3) store(boids.rest, to.rest + first);
            if (rules.search.speciesGroups > 0) store(binsOf(rules, boids, Word(0U)), &bins[first - begin]);
        }
    }
};

void findBins(const RuleInputs& inputs, const Batch& batch, BatchBins& bins) {
    withCommonRules(inputs, BinPass{batch, bins});
}

void sampleCrowds(const RuleInputs& inputs, const Batch& batch, int tier, BatchBins& bins) {
    withCommonRules(inputs, SamplePass{batch, tier, bins});
}

void scatter(const RuleInputs& inputs, const Batch& batch) {
    withCommonRules(inputs, ScatterPass{batch});
}

void move(const RuleInputs& inputs, const Batch& batch, BatchBins& bins) {
    withCommonRules(inputs, MovePass{batch, bins});
}

}  // namespace murmur::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace murmur::kernels {

HWY_EXPORT(findBins);
HWY_EXPORT(sampleCrowds);
HWY_EXPORT(scatter);
HWY_EXPORT(move);

void findBins(const RuleInputs& inputs, const Batch& batch, BatchBins& bins) {
    HWY_DYNAMIC_DISPATCH(findBins)(inputs, batch, bins);
}

void sampleCrowds(const RuleInputs& inputs, const Batch& batch, int tier, BatchBins& bins) {
    HWY_DYNAMIC_DISPATCH(sampleCrowds)(inputs, batch, tier, bins);
}

void scatter(const RuleInputs& inputs, const Batch& batch) {
    HWY_DYNAMIC_DISPATCH(scatter)(inputs, batch);
}

void move(const RuleInputs& inputs, const Batch& batch, BatchBins& bins) {
    HWY_DYNAMIC_DISPATCH(move)(inputs, batch, bins);
}

std::vector<std::string> instructionSets() {
    std::vector<std::string> names;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
        names.emplace_back(hwy::TargetName(target));
    return names;
}

void forceInstructionSet(std::string_view name) {
    hwy::SetSupportedTargetsForTest(0);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        if (name == hwy::TargetName(target)) hwy::SetSupportedTargetsForTest(target);
    }
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

}  // namespace murmur::kernels
#endif
