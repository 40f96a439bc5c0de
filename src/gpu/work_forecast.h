#pragma once

#include "gpu/gpu_sorter.h"

namespace murmur {

/// Predicts how many pairs a boid will examine in the next step, which sets the number of batches. The worst
/// case can need hundreds of batches, each with its overhead. Crowds grow slowly, so a recent step is a good
/// guide.
class WorkForecast {
public:
    /// There is one estimate for each step kernel. Without a recent step, it is the worst case.
    [[nodiscard]] double plainPairs(const SearchPlan& plan) const;
    [[nodiscard]] double crowdedPairs(const SearchPlan& plan) const;
    /// Call this after each step. It never waits for the GPU.
    void update(const SearchPlan& plan, const GpuSorter& sorter);

private:
    std::optional<Future<SearchFindings>> awaited_;
    std::optional<double> largestCrowd_;
    int stepsUntilReadback_ = 0;
};

}  // namespace murmur
