// Compiles one model as SIMD code for each instruction set, and as scalar code for the reference. The build
// compiles this file once per model, with MODEL_NAME as its name and MODEL_FILE as its shader.
#include "cpu/kernels.h"
#include "cpu/targets.h"
#include "dialect/scalar_rules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/model_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifdef MODEL_IS_INTERPRETED
#define RULES_FILE "dialect/rule_interpreter.inl"
#else
#define RULES_FILE MODEL_FILE
#endif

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
#ifdef MODEL_IS_INTERPRETED
#include "dialect/rule_operations.inl"
#endif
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
void storeResponse(R& rules, const typename R::Boid& boids, const Columns& to, std::uint32_t first) {
    for (int axis = 0; axis < R::kDimensions; ++axis) store(boids.velocity[axis], to.velocity[axis] + first);
    for (int word = 0; word < std::min(R::kStateWords, rules.inputs.stateWords); ++word)
        store(boids.state[word], to.state[word] + first);
}

/// Responds in a step with no neighbour search. The neighbour counts stay as the last search left them.
template <class R>
[[MURMUR_FLATTEN, gnu::noinline]] void respondBetweenLooks(R rules, const Batch& batch) {
    for (std::uint32_t first = batch.begin; first < batch.end; first += kLanes)
        storeResponse(rules, rules.respond(loadBoids<R>(batch.work.sorted, first)), batch.work.present,
                      first);
}

/// Responds for one vector of boids. Returns false if it meets a crowd without FEATURE_CROWDS.
template <class R>
bool respondAt(R& rules, const Workspace& work, std::uint32_t first, std::uint32_t used,
               typename R::Boid& response, Int& seen) {
    const typename R::Boid boids = loadBoids<R>(work.sorted, first);
    prefetchMaps(rules, boids.position);
    if constexpr (kModel.hasNeighbors()) {
        SearchArrays<R::kDimensions> arrays;
        NeighborSearch<R> search(rules, work, arrays, boids, first, used);
        const auto sums = search.gather();
        if (!rules.has(FEATURE_CROWDS) && search.hasMetCrowd()) return false;
        seen = sums.contacts.seen;
        if (work.tiers > 1) {
            const hn::Rebind<std::uint8_t, Tag<std::uint32_t>> bytes;
            seen = rules.neighborsWord(
                seen, hn::PromoteTo(Tag<std::uint32_t>(), hn::LoadU(bytes, work.sampleInfos + first)));
        }
        response = rules.respond(boids, sums);
    } else {
        seen = 0;
        response = rules.respond(boids);
    }
    return true;
}

template <class R>
[[MURMUR_FLATTEN, gnu::noinline]] std::uint32_t respondWith(R rules, const Batch& batch) {
    // Results wait in local arrays. A store to the flock might change any key as far as the compiler knows,
    // so it would work out everything that follows from the keys again for each vector.
    constexpr std::uint32_t kVectors = 256 / kLanes;
    typename R::Boid responses[kVectors];
    Int seen[kVectors];
    for (std::uint32_t begin = batch.begin; begin < batch.end; begin += kVectors * kLanes) {
        const std::uint32_t vectors = std::min(kVectors, (batch.end - begin + kLanes - 1) / kLanes);
        std::uint32_t done = 0;
        for (; done < vectors; ++done) {
            const std::uint32_t first = begin + done * kLanes;
            const std::uint32_t used = std::min(kLanes, batch.end - first);
            if (!respondAt(rules, batch.work, first, used, responses[done], seen[done])) break;
        }
        for (std::uint32_t i = 0; i < done; ++i) {
            const std::uint32_t first = begin + i * kLanes;
            storeResponse(rules, responses[i], batch.work.present, first);
            store(seen[i], batch.work.neighbors + first);
        }
        if (done < vectors) return begin + done * kLanes;
    }
    return batch.end;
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

#ifdef MODEL_IS_INTERPRETED
#include "dialect/rule_operations.inl"
#endif
#define RULES_NAME ModelRules
#include "dialect/rule_struct.inl"

constexpr const Model& kModel = kModels[indexOfModel(MODEL_NAME)];

template <class R>
std::vector<typename R::Pair> pairsInRange(R& rules, const typename R::Boid& boid,
                                           const typename R::Senses& senses,
                                           std::span<const Neighbor> others) {
    const auto unitsPerQuantum = rules.vecOf(rules.constants.unitsPerQuantum);
    const float widestSquared = rules.widestSquared(senses.ranges);
    std::vector<typename R::Pair> pairs;
    for (const Neighbor& neighbor : others) {
        const auto other = toRules(rules, neighbor.boid, neighbor.index);
        auto pair = rules.pairOf(unitsPerQuantum, boid.position, other, other.tag != boid.tag);
        if (pair.squaredDistance >= widestSquared) continue;
        rules.weigh(pair, rules.search.grids[rules.gridOf(other.tag, neighbor.sampleInfo)],
                    neighbor.sampleInfo);
        pairs.push_back(pair);
    }
    return pairs;
}

/// Returns the squared distance of the k-th nearest neighbour that the model uses.
template <class R>
float lastOfNearest(R& rules, const typename R::Senses& senses, const std::vector<typename R::Pair>& pairs) {
    std::vector<float> distances(rules.search.nearest, FARTHEST);
    for (const auto& pair : pairs) {
        if (R::isHeeded(rules, senses, pair)) distances.push_back(pair.squaredDistance);
    }
    const auto last = distances.begin() + rules.search.nearest - 1;
    std::ranges::nth_element(distances, last);
    return *last;
}

template <class R>
Response respondWith(R rules, const NumberedBoid& subject, [[maybe_unused]] std::span<const Neighbor> others,
                     [[maybe_unused]] std::vector<std::uint32_t>* seenIndices) {
    const auto boid = toRules(rules, subject.boid, subject.index);
    if constexpr (kModel.reactionSeconds.has_value()) {
        if (!rules.inputs.looks) return {fromRules(rules, rules.respond(boid), subject.boid)};
    }
    if constexpr (kModel.hasNeighbors()) {
        const auto senses = rules.sensesOf(boid);
        const auto pairs = pairsInRange(rules, boid, senses, others);
        const float lastSquared = rules.has(FEATURE_NEAREST) ? lastOfNearest(rules, senses, pairs) : FARTHEST;
        auto sums = rules.noSums();
        for (const auto& pair : pairs) {
            if (!rules.isAmongNearest(pair, senses.ranges, lastSquared)) continue;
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
