#pragma once

#include "base/future.h"
#include "gl/dispatch.h"
#include "gpu/kernel_cache.h"

namespace murmur {

/// The end of shaders/search/dispatches.glsl's block.
struct SearchFindings {
    std::uint32_t tiersInUse = 1;
    std::uint32_t samples = 0;
    std::uint32_t largestCrowd = 0;
    std::uint32_t hasSampled = 0;
    std::uint32_t wasCutShort = 0;
};

/// How many threads each dispatch of the two step kernels has.
struct StepBatches {
    std::size_t plain = 0;
    std::size_t crowded = 0;
};

/// The counting sort's buffers and passes. Each pass needs the step's uniforms and the flock to be bound.
class GpuSorter {
public:
    explicit GpuSorter(std::shared_ptr<KernelCache> kernels);

    /// How long each of its two tables is.
    static std::size_t bytesFor(const SearchPlan& plan) { return gl::PrefixSum::bytesFor(plan.bins()); }
    void reserve(const SearchPlan& plan);
    void reserveBoids(std::uint32_t boids) { ranks_ = gl::Buffer(boids * sizeof(GLuint), GL_R32UI); }
    void forgetCounts() { counted_.reset(); }

    /// Counts the flock and samples its crowds, and binds its ranks.
    void rank(const StepInputs& inputs, const StepBatches& batches);
    /// After rank().
    void scan(const StepInputs& inputs);
    /// After scan(), into the buffers that are bound. Then it clears the counts, which the step fills again.
    void scatter(const StepInputs& inputs);

    /// Holds the groups for each DISPATCH_, as rank() left them.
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
    bool isSpoiled_ = false;
};

}  // namespace murmur
