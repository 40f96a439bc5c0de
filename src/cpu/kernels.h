#pragma once

#include "sim/flock.h"
#include "sim/rule_inputs.h"

namespace murmur {

/// The widest vector. Every array is this much longer than the flock, so kernels need no tail loop.
constexpr std::uint32_t kWidestLanes = 16;

/// A flock with one array for each field. Those that a flock of its shape lacks are null.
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
    std::int32_t* bins = nullptr;
    std::uint32_t* ranks = nullptr;  ///< Each boid's place among those of its bin.
    std::uint16_t* neighbors = nullptr;
    std::uint32_t* counts = nullptr;     ///< By bin.
    std::uint32_t* binStarts = nullptr;  ///< In `sorted`.
};

/// Boids `begin` to `end`, where `begin` is a multiple of kWidestLanes.
struct Batch {
    const Workspace& work;
    std::uint32_t begin;
    std::uint32_t end;
};

/// A boid after its model's rules, and before it moves.
struct Response {
    BoidState boid;
    std::uint32_t seen = 0;
    double sight = 0;
    double separationRadius = 0;
};

/// One model's rules as C++. model_kernels.cpp is compiled once for each.
struct ModelKernels {
    /// From `sorted`, gives `present` its velocity and state, and fills `neighbors`.
    void (*respond)(const RuleInputs& inputs, const Batch& batch);
    /// For one boid, by looking at every one of `others`. It adds those that it sees to `seenIds`, if given.
    Response (*respondPlainly)(const RuleInputs& inputs, const NumberedBoid& subject,
                               std::span<const NumberedBoid> others, std::vector<std::uint32_t>* seenIds);
};

template <std::size_t ModelIndex>
ModelKernels kernelsOfModel();
const ModelKernels& kernelsOf(const Model& model);

/// The passes that all models share, on the best instruction set that the machine has.
namespace kernels {

/// Puts the bin of each of `present` in `bins`.
void findBins(const RuleInputs& inputs, const Batch& batch);
/// Copies `present` to its place in `sorted`.
void scatter(const RuleInputs& inputs, const Batch& batch);
/// After respond(), moves `sorted` into `present`, and finds the new bins.
void move(const RuleInputs& inputs, const Batch& batch);

/// Those that can be used, best first.
std::vector<std::string> instructionSets();
/// For tests: the whole process uses only this one. Any other name lifts the restriction.
void forceInstructionSet(std::string_view name);

}  // namespace kernels
}  // namespace murmur
