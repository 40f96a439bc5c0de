#pragma once

#include "base/parallel.h"
#include "dialect/rule_inputs.h"
#include "step/backend.h"

namespace murmur {

/// The widest vector. Every array is this much longer than the flock, so kernels need no tail loop.
constexpr std::uint32_t kWidestLanes = 16;

/// A flock with one array for each field. Those that a flock of its shape lacks are null, but for state
/// words: a rule's kernels load as many as any rule can have, so those repeat the tags.
struct Columns {
    std::array<std::uint32_t*, 3> position{};
    std::array<float*, 3> velocity{};
    std::uint32_t* tag = nullptr;
    std::int32_t* rest = nullptr;
    std::array<std::uint32_t*, kMostStateWords> state{};
};

/// The arrays that the passes share.
struct Workspace {
    Columns present;
    Columns sorted;  ///< By bin. After a step it is the previous state, in the same order as `present`.
    std::uint32_t* ranks = nullptr;       ///< Of `present`; each is a rank word.
    std::uint8_t* sampleInfos = nullptr;  ///< Of `sorted`, if there is more than one tier.
    std::int32_t* neighbors = nullptr;    ///< Each is a neighborsWord().
    std::uint32_t* binStarts = nullptr;   ///< In `sorted`.
    int tiers = 1;                        ///< That hold any boids.
};

/// Boids `begin` to `end`, where `begin` is a multiple of the lanes in a vector.
struct Batch {
    const Workspace& work;
    std::uint32_t begin;
    std::uint32_t end;
};

/// So that a batch is still in the cache for a second pass.
constexpr std::uint32_t kBoidsInBatch = 128 * kWidestLanes;
/// A bin for each boid of a batch.
using BatchBins = std::array<std::int32_t, kBoidsInBatch>;

/// Calls `visit(batch)` on all cores, for all of `count` boids.
template <class Visit>
void forBatches(const Workspace& work, std::uint32_t count, const Visit& visit) {
    parallelFor(count, kBoidsInBatch, [&](std::size_t begin, std::size_t end) {
        for (; begin < end; begin += kBoidsInBatch) {
            visit(Batch{work, static_cast<std::uint32_t>(begin),
                        static_cast<std::uint32_t>(std::min(begin + kBoidsInBatch, end))});
        }
    });
}

/// A boid after its model's rules, and before it moves.
struct Response {
    BoidState boid;
    std::uint32_t seen = 0;
    double sight = 0;
    double separationRadius = 0;
};

/// One model's rules as C++. model_kernels.cpp is compiled once for each.
struct ModelKernels {
    /// From `sorted`, gives `present` its velocity and state, and fills `neighbors`. It returns where it
    /// stopped: at the end, or without FEATURE_CROWDS, at the first vector of boids that meets a crowd.
    std::uint32_t (*respond)(const RuleInputs& inputs, const Batch& batch);
    /// For one boid, by looking at every one of `others`. It adds those that it sees to `seenIndices`, if given.
    Response (*respondPlainly)(const RuleInputs& inputs, const NumberedBoid& subject,
                               std::span<const Neighbor> others, std::vector<std::uint32_t>* seenIndices);
};

template <std::size_t ModelIndex>
ModelKernels kernelsOfModel();
const ModelKernels& kernelsOf(const Model& model);

/// The passes that all models share, on the best instruction set that the machine has.
namespace kernels {

/// Of `present`, in the first tier.
void findBins(const RuleInputs& inputs, const Batch& batch, BatchBins& bins);
/// Gives each of `present` that is in a crowded cell of `tier` a new standing with no rank, and the bin that
/// goes with it. The others get a bin of -1. `binStarts` must hold the cells' crowds.
void sampleCrowds(const RuleInputs& inputs, const Batch& batch, int tier, BatchBins& bins);
/// Copies `present` to its place in `sorted`.
void scatter(const RuleInputs& inputs, const Batch& batch);
/// After respond(), moves `sorted` into `present`, and finds the new bins.
void move(const RuleInputs& inputs, const Batch& batch, BatchBins& bins);

/// Those that can be used, best first.
std::vector<std::string> instructionSets();
/// For checks: the whole process uses only this one. Any other name lifts the restriction.
void forceInstructionSet(std::string_view name);

}  // namespace kernels
}  // namespace murmur
