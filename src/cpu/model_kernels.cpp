// Compiles one model as SIMD code for each instruction set, and as scalar code for the reference. The build
// compiles this file once per model, with MODEL_NAME as its name and MODEL_FILE as its shader.
#include "cpu/kernels.h"
#include "cpu/scalar_search.h"
#include "cpu/targets.h"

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
#include "cpu/spans.inl"
// Each of these needs the files above it.
#include "cpu/candidates.inl"
#include "cpu/neighbor_search.inl"
#include "dialect/rule_vector.inl"
#define RULES_NAME ModelRules
#include "dialect/rule_struct.inl"

/// A large map does not fit in the cache, so this fetches its cells while the neighbour search runs.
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
    if (rules.has(FEATURE_FIELD)) {
        store(rules.fieldIndexOf(position), indices);
        for (const std::ptrdiff_t cell : indices) __builtin_prefetch(rules.inputs.field + 2 * cell);
    }
}

template <class R>
void storeState(const typename R::Boid& boids, const Columns& to, std::uint32_t first) {
    for (int word = 0; word < R::kStateWords; ++word) store(boids.state[word], to.state[word] + first);
}

/// Responds in a step with no neighbour search. The neighbour counts stay as the last search left them.
template <class R>
[[MURMUR_FLATTEN, gnu::noinline]] void respondBetweenLooks(R rules, const Batch& batch) {
    const Columns& to = batch.work.present;
    for (std::uint32_t first = batch.begin; first < batch.end; first += kLanes) {
        const typename R::Boid boids = rules.respond(loadBoids<R>(batch.work.sorted, first));
        for (int axis = 0; axis < R::kDimensions; ++axis)
            store(boids.velocity[axis], to.velocity[axis] + first);
        storeState<R>(boids, to, first);
    }
}

template <class R>
[[MURMUR_FLATTEN, gnu::noinline]] std::uint32_t respondWith(R rules, const Batch& batch) {
    // The results wait in local arrays. For all that the compiler knows, a store to the flock could change
    // any key, so it would work out everything that follows from the keys again for each vector.
    float velocities[R::kDimensions][kBoidsInBatch];
    std::int32_t neighbors[kBoidsInBatch];
    const Workspace work = batch.work;
    const std::uint32_t begin = batch.begin;
    const std::uint32_t end = batch.end;
    std::uint32_t first = begin;
    for (; first < end; first += kLanes) {
        typename R::Boid boids = loadBoids<R>(work.sorted, first);
        prefetchMaps(rules, boids.position);
        Int seen = 0;
        if constexpr (kModel.hasNeighbors()) {
            SearchArrays<R::kDimensions> arrays;
            NeighborSearch<R> search(rules, work, arrays, boids, first, std::min(kLanes, end - first));
            const auto sums = search.gather();
            if (!rules.has(FEATURE_CROWDS) && search.hasMetCrowd()) break;
            seen = search.neighborsWord(sums);
            boids = rules.respond(boids, sums);
        } else {
            boids = rules.respond(boids);
        }
        for (int axis = 0; axis < R::kDimensions; ++axis)
            store(boids.velocity[axis], velocities[axis] + (first - begin));
        store(seen, neighbors + (first - begin));
        storeState<R>(boids, work.present, first);
    }
    for (int axis = 0; axis < R::kDimensions; ++axis)
        std::copy_n(velocities[axis], first - begin, work.present.velocity[axis] + begin);
    std::copy_n(neighbors, first - begin, work.neighbors + begin);
    return std::min(first, end);
}

template <int Dimensions>
std::uint32_t respondIn(const RuleInputs& inputs, const Batch& batch) {
    if constexpr (kModel.worksIn(Dimensions)) {
        if constexpr (kModel.reactionSeconds.has_value()) {
            if (!inputs.looks) {
                respondBetweenLooks(ModelRules<Dimensions, kModel.stateWords>{inputs}, batch);
                return batch.end;
            }
        }
        // More copies of the search take time to compile, so they are not built for old processors.
        if constexpr (kModel.hasNeighbors() && kModel.hasSpecies && (kLanes >= 8 || !HWY_ARCH_X86)) {
            if constexpr (kModel.nearest == 0) {
                if ((inputs.features & PAIR_FEATURES) == 0)
                    return respondWith(ModelRules<Dimensions, kModel.stateWords, ~PAIR_FEATURES>{inputs},
                                       batch);
            }
            constexpr std::uint32_t kRare = FEATURE_CROWDS | (kModel.nearest == 0 ? FEATURE_NEAREST : 0);
            if ((inputs.features & kRare) == 0)
                return respondWith(ModelRules<Dimensions, kModel.stateWords, ~kRare>{inputs}, batch);
        }
        return respondWith(ModelRules<Dimensions, kModel.stateWords>{inputs}, batch);
    }
    return batch.end;
}

std::uint32_t respond(const RuleInputs& inputs, const Batch& batch) {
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
#include "dialect/rule_struct.inl"

constexpr const Model& kModel = kModels[indexOfModel(MODEL_NAME)];

template <class R>
Response respondWith(R rules, const NumberedBoid& subject, [[maybe_unused]] std::span<const Neighbor> others,
                     [[maybe_unused]] std::vector<std::uint32_t>* seenIndices) {
    const auto boid = toRules(rules, subject.boid, subject.index);
    if constexpr (kModel.reactionSeconds.has_value()) {
        if (!rules.inputs.looks) return {fromRules(rules, rules.respond(boid), subject.boid)};
    }
    if constexpr (kModel.hasNeighbors()) {
        const auto senses = rules.sensesOf(boid);
        auto sums = rules.noSums();
        for (const auto& pair : pairsInRange(rules, boid, senses, others)) {
            const auto before = sums.contacts;
            rules.gather(sums, senses, pair);
            if (sums.contacts.coincident > before.coincident)
                rules.partCoincident(sums.contacts, senses.ranges, boid.tag, pair);
            if (seenIndices != nullptr && sums.contacts.seen > before.seen)
                seenIndices->push_back(pair.tag & INDEX_MASK);
        }
        return {fromRules(rules, rules.respond(boid, sums), subject.boid),
                static_cast<std::uint32_t>(sums.contacts.seen), std::sqrt(senses.ranges.farSquared),
                std::sqrt(senses.ranges.nearSquared)};
    } else {
        return {fromRules(rules, rules.respond(boid), subject.boid)};
    }
}

Response respondScalar(const RuleInputs& inputs, const NumberedBoid& subject,
                       std::span<const Neighbor> others, std::vector<std::uint32_t>* seenIndices) {
    if (inputs.dimensions == 2)
        return respondWith(ModelRules<2, kModel.stateWords>{inputs}, subject, others, seenIndices);
    return respondWith(ModelRules<3, kModel.stateWords>{inputs}, subject, others, seenIndices);
}

}  // namespace
}  // namespace scalar

namespace {

HWY_EXPORT(respond);

std::uint32_t respondOnBestTarget(const RuleInputs& inputs, const Batch& batch) {
    return HWY_DYNAMIC_DISPATCH(respond)(inputs, batch);
}

}  // namespace

template <>
ModelKernels kernelsOfModel<indexOfModel(MODEL_NAME)>() {
    return {respondOnBestTarget, scalar::respondScalar};
}

}  // namespace murmur
#endif
