#pragma once

#include "base/parallel.h"
#include "dialect/columns.h"
#include "dialect/rule_inputs.h"
#include "step/backend.h"

namespace murmur {

/// The widest vector. Every array is this much longer than the flock, so kernels need no tail loop.
constexpr std::uint32_t kWidestLanes = 16;

/// The arrays that the passes share.
struct Workspace {
    Columns present;
    Columns sorted;  ///< Sorted by bin. After a step it is the previous state, in `present`'s order.
    std::uint32_t* ranks = nullptr;       ///< The rank word of each boid in `present`.
    std::uint8_t* sampleInfos = nullptr;  ///< For each boid in `sorted`, if there are several tiers.
    std::int32_t* neighbors = nullptr;    ///< Each is a neighborsWord().
    std::uint32_t* binStarts = nullptr;   ///< The slot in `sorted` where each bin starts.
    int tiers = 1;                        ///< How many tiers hold any boids.
};

/// Boids `begin` to `end`, which are at most kBoidsInBatch. `begin` is a multiple of the lanes in a vector.
struct Batch {
    const Workspace& work;
    std::uint32_t begin;
    std::uint32_t end;
};

/// A batch is small enough to still be in the cache for a second pass.
constexpr std::uint32_t kBoidsInBatch = 128 * kWidestLanes;
/// A bin for each boid of a batch.
using BatchBins = std::array<std::int32_t, kBoidsInBatch>;

/// Splits `count` boids into batches, and calls `visit(batch)` for each on all cores.
template <class Visit>
void forBatches(const Workspace& work, std::uint32_t count, const Visit& visit) {
    parallelFor(count, kBoidsInBatch, [&](std::size_t begin, std::size_t end) {
        for (; begin < end; begin += kBoidsInBatch) {
            visit(Batch{work, static_cast<std::uint32_t>(begin),
                        static_cast<std::uint32_t>(std::min(begin + kBoidsInBatch, end))});
        }
    });
}

/// A boid after its model has responded, and before it moves.
struct Response {
    BoidState boid;
    std::uint32_t seen = 0;
    double sight = 0;
    double separationRadius = 0;
};

/// One model compiled as C++. model_kernels.cpp is compiled once for each built-in model, and
/// rule_kernels.cpp serves a user's rule.
struct ModelKernels {
    /// Writes the response to `sorted` into `present`, and fills `neighbors`. Returns where it stopped: at
    /// the batch's end or, without FEATURE_CROWDS, at the first vector of boids that meets a crowd.
    std::uint32_t (*respond)(const RuleInputs& inputs, const Batch& batch);
    /// Runs the model for one boid against all `others`. Appends those it sees to `seenIndices`, if given.
    Response (*respondScalar)(const RuleInputs& inputs, const NumberedBoid& subject,
                              std::span<const Neighbor> others, std::vector<std::uint32_t>* seenIndices);
};

template <std::size_t ModelIndex>
ModelKernels kernelsOfModel();
const ModelKernels& kernelsOf(const Model& model);

/// The passes that all models share, on the best instruction set that the machine has.
namespace kernels {

/// Finds the first-tier bin of each boid in `present`.
void findBins(const RuleInputs& inputs, const Batch& batch, BatchBins& bins);
/// Gives each boid of `present` in a crowded cell of `tier` new sample info, a rank of 0 and the matching
/// bin. Other boids get a bin of -1. `binStarts` must hold the number of boids in each bin's cell.
void sampleCrowds(const RuleInputs& inputs, const Batch& batch, int tier, BatchBins& bins);
/// Copies each boid of `present` to its slot in `sorted`.
void scatter(const RuleInputs& inputs, const Batch& batch);
/// After respond(), moves `sorted` into `present`, and finds the new bins.
void move(const RuleInputs& inputs, const Batch& batch, BatchBins& bins);

/// Puts the totals of a user's rule, for the first `count` boids, in `inputs.totals`.
void tallyByRule(RuleInputs& inputs, const Columns& boids, std::uint32_t count);

/// This is a RunOnCells.
void runOnCells(const RuleInputs& inputs, const rule::Listing& listing, std::size_t begin, std::size_t end,
                std::uint32_t* to, std::size_t stride);

/// Returns the instruction sets that this machine can use, best first.
std::vector<std::string> instructionSets();
/// Restricts the whole process to one instruction set, for checks. An unknown name lifts the restriction.
void forceInstructionSet(std::string_view name);

}  // namespace kernels
}  // namespace murmur
