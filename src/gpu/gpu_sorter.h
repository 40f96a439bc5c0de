#pragma once

#include "base/future.h"
#include "gl/dispatch.h"
#include "gpu/kernel_cache.h"

namespace murmur {

/// Mirrors the last fields of the block in shaders/search/dispatches.glsl.
struct SearchFindings {
    std::uint32_t tiersInUse = 1;
    std::uint32_t samples = 0;
    std::uint32_t largestCrowd = 0;
    std::uint32_t hasSampled = 0;
    std::uint32_t wasCutShort = 0;
};

/// The number of threads per batch for each of the two step kernels.
struct StepBatches {
    std::size_t plain = 0;
    std::size_t crowded = 0;
};

/// The counting sort's buffers and passes. Each pass needs the step's uniforms and the flock to be bound.
class GpuSorter {
public:
    explicit GpuSorter(std::shared_ptr<KernelCache> kernels);

    /// Returns the size of each of the two per-bin tables.
    static std::size_t bytesFor(const SearchPlan& plan) { return gl::PrefixSum::bytesFor(plan.bins()); }
    void reserve(const SearchPlan& plan);
    void reserveBoids(std::uint32_t boids) { ranks_ = gl::Buffer(boids * sizeof(GLuint), GL_R32UI); }
    void forgetCounts() { counted_.reset(); }

    /// Counts the boids in each bin, samples the crowds and binds the ranks. Call scan() and scatter() next.
    void rank(const StepInputs& inputs, const StepBatches& batches);
    void scan(const StepInputs& inputs);
    /// Sorts the flock into the bound buffers. It then clears the counts, which the step fills again.
    void scatter(const StepInputs& inputs);

    /// Returns the indirect dispatch that rank() set up for a DISPATCH_ constant.
    [[nodiscard]] gl::IndirectDispatch dispatchAt(int index) const {
        return {dispatches_, index * sizeof(uvec4)};
    }
    [[nodiscard]] Future<SearchFindings> findings() const;
    void clearCutShort();

private:
    void beginCounting(const StepInputs& inputs);
    void resetDispatches(const StepInputs& inputs, const StepBatches& batches);
    void sampleCrowds(const StepInputs& inputs);

    std::shared_ptr<KernelCache> kernels_;
    gl::Buffer ranks_;
    gl::Buffer counts_;
    gl::Buffer binStarts_;
    gl::Buffer dispatches_;
    std::optional<SearchPlan> counted_;
    bool countsAreSampled_ = false;
};

}  // namespace murmur
