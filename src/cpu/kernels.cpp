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
#include "sim/common_rules.inl"

// These are structs because a lambda would not be compiled for this instruction set.
struct BinPass : Batch {
    template <class R>
    [[MURMUR_FLATTEN]] void operator()(R rules) const {
        for (std::uint32_t first = begin; first < end; first += kLanes) {
            store(rules.binOf(loadBoids<R>(work.present, first).position), work.bins + first);
        }
    }
};

struct ScatterPass : Batch {
    template <class R>
    [[MURMUR_FLATTEN]] void operator()(R rules) const {
        constexpr std::uint32_t kAtOnce = 512;
        std::uint32_t slots[kAtOnce];
        for (std::uint32_t first = begin; first < end; first += kAtOnce) {
            const std::uint32_t count = std::min(kAtOnce, end - first);
            for (std::uint32_t i = 0; i < count; i += kLanes) {
                const Word rank = load(work.ranks + first + i);
                // Lanes past the end may hold a bin of an earlier grid.
                const Int bin = min(load(work.bins + first + i), Int(rules.constants.gridBins));
                const Int sortedBin = choose((rank & HIDDEN_RANK) == Word(0U), bin, rules.hiddenBinOf(bin));
                store(lookUp<std::uint32_t>(work.binStarts, sortedBin) + (rank & ~HIDDEN_RANK), slots + i);
            }
            for (int axis = 0; axis < R::kDimensions; ++axis) {
                place(work.present.position[axis] + first, slots, count, work.sorted.position[axis]);
                place(work.present.velocity[axis] + first, slots, count, work.sorted.velocity[axis]);
            }
            place(work.present.tag + first, slots, count, work.sorted.tag);
            if (R::kDimensions == 3) place(work.present.rest + first, slots, count, work.sorted.rest);
            for (int word = 0; word < rules.inputs.model.stateWords; ++word)
                place(work.present.state[word] + first, slots, count, work.sorted.state[word]);
        }
    }

    template <class Number>
    static void place(const Number* from, const std::uint32_t* slots, std::uint32_t count, Number* to) {
        for (std::uint32_t i = 0; i < count; ++i) to[slots[i]] = from[i];
    }
};

struct MovePass : Batch {
    template <class R>
    [[MURMUR_FLATTEN, gnu::noinline]] void operator()(R rules) const {
        const Columns& to = work.present;
        for (std::uint32_t first = begin; first < end; first += kLanes) {
            typename R::Boid boids = loadBoids<R>(work.sorted, first);
            const typename R::Vec before = boids.velocity;
            for (int axis = 0; axis < R::kDimensions; ++axis)
                boids.velocity[axis] = load(to.velocity[axis] + first);
            boids = rules.moved(boids, before);
            for (int axis = 0; axis < R::kDimensions; ++axis) {
                store(boids.position[axis], to.position[axis] + first);
                store(boids.velocity[axis], to.velocity[axis] + first);
            }
            store(boids.tag, to.tag + first);
            if (R::kDimensions == 3) store(boids.rest, to.rest + first);
            store(rules.binOf(boids.position), work.bins + first);
        }
    }
};

void findBins(const RuleInputs& inputs, const Batch& batch) {
    withCommonRules(inputs, BinPass{batch});
}

void scatter(const RuleInputs& inputs, const Batch& batch) {
    withCommonRules(inputs, ScatterPass{batch});
}

void move(const RuleInputs& inputs, const Batch& batch) {
    withCommonRules(inputs, MovePass{batch});
}

}  // namespace murmur::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace murmur::kernels {

HWY_EXPORT(findBins);
HWY_EXPORT(scatter);
HWY_EXPORT(move);

void findBins(const RuleInputs& inputs, const Batch& batch) {
    HWY_DYNAMIC_DISPATCH(findBins)(inputs, batch);
}

void scatter(const RuleInputs& inputs, const Batch& batch) {
    HWY_DYNAMIC_DISPATCH(scatter)(inputs, batch);
}

void move(const RuleInputs& inputs, const Batch& batch) {
    HWY_DYNAMIC_DISPATCH(move)(inputs, batch);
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
