#pragma once

#include "base/future.h"
#include "device/dispatch.h"
#include "gpu/flock_buffers.h"
#include "gpu/kernel_cache.h"

namespace murmur {

/// Mirrors the block in shaders/search/findings.glsl.
struct SearchFindings {
    std::uint32_t laterTiersFound = 0;
    std::uint32_t hasFullBin = 0;
    std::uint32_t samples = 0;
    std::uint32_t laterTiers = 0;
    std::uint32_t hasSampled = 0;
    std::uint32_t wasCutShort = 0;
    std::array<std::uint32_t, 3> crowdedGroups{};
    std::array<std::int32_t, MEASURED_BOIDS> pairs{};
};

/// The counting sort's buffers and passes. Each pass needs the step's uniforms and the flock to be bound.
class GpuSorter {
public:
    /// `flock` must outlive this.
    GpuSorter(std::shared_ptr<KernelCache> kernels, const FlockBuffers& flock);

    /// Returns the size of each of the two per-bin tables.
    static std::size_t bytesFor(const SearchPlan& plan) { return device::PrefixSum::bytesFor(plan.bins()); }
    void reserve(const SearchPlan& plan);
    void reserveBoids(std::uint32_t boids) {
        ranks_ = device::Buffer(boids * 2 * sizeof(std::uint32_t), device::Texel::Uvec2);
    }
    void forgetCounts() { areCountsStale_ = true; }

    /// Counts the boids in each bin, samples the crowds and binds the ranks. Call scan() and scatter() next.
    /// `expectsCrowds` affects only the speed. It also sets up crowdedStep() for batches of `batchSize`
    /// threads.
    void rank(const StepInputs& inputs, bool expectsCrowds, std::size_t batchSize);
    /// Finds where each bin starts, and clears the counts, which the step fills again.
    void scan(const StepInputs& inputs);
    /// Sorts the flock into the bound buffers.
    void scatter(const StepInputs& inputs);

    /// Returns the dispatch of the step kernel with FEATURE_CROWDS, which shaders turn on if it has work.
    [[nodiscard]] device::IndirectDispatch crowdedStep() const {
        return {findings_, offsetof(SearchFindings, crowdedGroups)};
    }
    [[nodiscard]] Future<SearchFindings> findings() const;
    void clearCutShort();

private:
    void count(const StepInputs& inputs, std::size_t binsToClear);
    void sampleCrowds(const StepInputs& inputs, bool expectsCrowds, std::size_t batchSize);

    std::shared_ptr<KernelCache> kernels_;
    const FlockBuffers& flock_;
    device::Buffer ranks_;
    device::Buffer counts_;
    device::Buffer binStarts_;
    device::Buffer findings_;
    std::optional<SearchPlan> counted_;
    bool areCountsStale_ = false;
    bool countsAreSampled_ = false;
};

}  // namespace murmur
