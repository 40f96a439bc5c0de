#pragma once

#include "gpu/gpu_sorter.h"

namespace murmur {

/// How many pairs a boid may look at in the next step, which decides how many pieces the step goes in. The
/// worst case can be hundreds of pieces, each with its cost. But crowds grow slowly, so a recent step is a
/// good guide.
class WorkForecast {
public:
    /// For each of the two step kernels. With no recent step to go by, they are the worst case.
    [[nodiscard]] double plainPairs(const SearchPlan& plan) const;
    [[nodiscard]] double crowdedPairs(const SearchPlan& plan) const;
    /// After each step. It never waits.
    void update(const SearchPlan& plan, const GpuSorter& sorter);

private:
    std::optional<Future<SearchFindings>> awaited_;
    std::optional<double> largestCrowd_;
    int stepsUntilAsking_ = 0;
};

}  // namespace murmur
