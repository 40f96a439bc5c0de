#include "gpu/work_forecast.h"

#include "gl/batches.h"

namespace murmur {
namespace {

constexpr int kStepsBetweenReadbacks = 16;
/// While no cell is crowded, a typical cell holds far fewer boids than the maximum.
constexpr double kTypicalCrowd = CROWD_REPORT_THRESHOLD / 4.0;

double pairsWith(double crowd, const SearchPlan& plan, double most) {
    constexpr double kRoomToGrow = 2;
    return std::min(most, plan.mostCellsMet * std::max(kRoomToGrow * crowd, kTypicalCrowd));
}

}  // namespace

double WorkForecast::plainPairs(const SearchPlan& plan) const {
    if (!largestCrowd_) return plan.mostPlainPairs;
    const bool isLikely = *largestCrowd_ <= plan.layout.grids[0].denseAbove;
    return pairsWith(isLikely ? *largestCrowd_ : 0, plan, plan.mostPlainPairs);
}

double WorkForecast::crowdedPairs(const SearchPlan& plan) const {
    return largestCrowd_ ? pairsWith(*largestCrowd_, plan, plan.mostCrowdedPairs) : plan.mostCrowdedPairs;
}

void WorkForecast::update(const SearchPlan& plan, const GpuSorter& sorter) {
    if (plan.mostCrowdedPairs * plan.nearSightedCapacity() <= gl::kMaxWork) return;
    if (const std::optional<SearchFindings> found = awaited_ ? awaited_->poll() : std::nullopt) {
        largestCrowd_ = found->largestCrowd;
        awaited_.reset();
    }
    --stepsUntilReadback_;
    if (awaited_ || stepsUntilReadback_ > 0) return;
    awaited_ = sorter.findings();
    stepsUntilReadback_ = kStepsBetweenReadbacks;
}

}  // namespace murmur
