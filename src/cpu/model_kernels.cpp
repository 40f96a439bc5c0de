// One model's rules as SIMD code for each instruction set, and as plain code for the reference. The build
// compiles this file once for each model, with MODEL_NAME as text and MODEL_FILE as its rules.
#include "cpu/kernels.h"
#include "cpu/targets.h"
#include "sim/scalar_rules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/model_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define RULES_FILE MODEL_FILE

HWY_BEFORE_NAMESPACE();
namespace murmur {
namespace {
namespace HWY_NAMESPACE {

using namespace key;
constexpr const Model& kModel = kModels[indexOfModel(MODEL_NAME)];

#include "cpu/lanes.inl"
// These need the lanes.
#include "cpu/load_boids.inl"
#include "cpu/neighbor_search.inl"
#include "sim/rule_vector.inl"
#define RULES_NAME ModelRules
#include "sim/rule_struct.inl"

/// A large map is not in the cache, and the neighbour search gives it time to arrive.
template <class R>
void prefetchMaps(R& rules, const typename R::Position& position) {
    std::int32_t indices[kLanes];
    if (rules.has(FEATURE_SLOPE)) {
        store(rules.texelsAt(position).first, indices);
        for (const std::int32_t texel : indices) {
            __builtin_prefetch(rules.inputs.slopes + texel);
            __builtin_prefetch(rules.inputs.slopes + texel + rules.constants.terrainSize[0]);
        }
    }
    if (rules.has(FEATURE_OBSTACLES)) {
        store(rules.fieldIndexOf(position), indices);
        for (const std::ptrdiff_t cell : indices) __builtin_prefetch(rules.inputs.field + 2 * cell);
    }
}

template <class R>
[[MURMUR_FLATTEN, gnu::noinline]] void respondWith(R rules, const Batch& batch) {
    const Workspace& work = batch.work;
    for (std::uint32_t first = batch.begin; first < batch.end; first += kLanes) {
        typename R::Boid boids = loadBoids<R>(work.sorted, first);
        prefetchMaps(rules, boids.position);
        Int seen = 0;
        if constexpr (kModel.hasNeighbors()) {
            const auto sums =
                NeighborSearch<R>(rules, work, boids, first).gather(std::min(kLanes, batch.end - first));
            seen = sums.contacts.seen;
            boids = rules.respond(boids, sums);
        } else {
            boids = rules.respond(boids);
        }
        for (int axis = 0; axis < R::kDimensions; ++axis)
            store(boids.velocity[axis], work.present.velocity[axis] + first);
        for (int word = 0; word < R::kStateWords; ++word)
            store(boids.state[word], work.present.state[word] + first);
        const hn::Rebind<std::uint16_t, Tag<std::int32_t>> narrow;
        hn::StoreU(hn::DemoteTo(narrow, seen.raw), narrow, work.neighbors + first);
    }
}

template <int Dimensions>
void respondIn(const RuleInputs& inputs, const Batch& batch) {
    if constexpr (kModel.worksIn(Dimensions)) {
        // A second copy takes time to compile, which old processors are not worth.
        if constexpr (kModel.hasNeighbors() && kModel.hasSpecies && (kLanes >= 8 || !HWY_ARCH_X86)) {
            if ((inputs.features & PAIR_FEATURES) == 0)
                return respondWith(ModelRules<Dimensions, kModel.stateWords, ~PAIR_FEATURES>{inputs}, batch);
        }
        respondWith(ModelRules<Dimensions, kModel.stateWords>{inputs}, batch);
    }
}

void respond(const RuleInputs& inputs, const Batch& batch) {
    return inputs.dimensions == 2 ? respondIn<2>(inputs, batch) : respondIn<3>(inputs, batch);
}

}  // namespace HWY_NAMESPACE
}  // namespace
}  // namespace murmur
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace murmur {
namespace scalar {
namespace {

#define RULES_NAME ModelRules
#include "sim/rule_struct.inl"

constexpr const Model& kModel = kModels[indexOfModel(MODEL_NAME)];

template <class R>
Response respondWith(R rules, const NumberedBoid& subject,
                     [[maybe_unused]] std::span<const NumberedBoid> others,
                     [[maybe_unused]] std::vector<std::uint32_t>* seenIds) {
    const auto boid = toRules(rules, subject.boid, subject.id);
    if constexpr (kModel.hasNeighbors()) {
        const auto senses = rules.sensesOf(boid);
        const auto unitsPerQuantum = rules.vecOf(rules.constants.unitsPerQuantum);
        const float reachSquared = std::max(senses.ranges.nearSquared, senses.ranges.farSquared);
        auto sums = rules.noSums();
        for (const NumberedBoid& other : others) {
            const auto pair = rules.pairOf(unitsPerQuantum, boid.position,
                                           toRules(rules, other.boid, other.id), other.id != subject.id);
            if (pair.squaredDistance >= reachSquared) continue;
            const auto before = sums.contacts;
            rules.gather(sums, senses, pair);
            if (sums.contacts.coincident > before.coincident)
                rules.partCoincident(sums.contacts, senses.ranges, boid.tag, pair);
            if (seenIds != nullptr && sums.contacts.seen > before.seen) seenIds->push_back(other.id);
        }
        return {fromRules(rules, rules.respond(boid, sums), subject.boid),
                static_cast<std::uint32_t>(sums.contacts.seen), std::sqrt(senses.ranges.farSquared),
                std::sqrt(senses.ranges.nearSquared)};
    } else {
        return {fromRules(rules, rules.respond(boid), subject.boid)};
    }
}

Response respondPlainly(const RuleInputs& inputs, const NumberedBoid& subject,
                        std::span<const NumberedBoid> others, std::vector<std::uint32_t>* seenIds) {
    if (inputs.dimensions == 2)
        return respondWith(ModelRules<2, kModel.stateWords>{inputs}, subject, others, seenIds);
    return respondWith(ModelRules<3, kModel.stateWords>{inputs}, subject, others, seenIds);
}

}  // namespace
}  // namespace scalar

namespace {

HWY_EXPORT(respond);

void respondOnBestTarget(const RuleInputs& inputs, const Batch& batch) {
    HWY_DYNAMIC_DISPATCH(respond)(inputs, batch);
}

}  // namespace

template <>
ModelKernels kernelsOfModel<indexOfModel(MODEL_NAME)>() {
    return {respondOnBestTarget, scalar::respondPlainly};
}

}  // namespace murmur
#endif
