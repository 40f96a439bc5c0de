#include "gpu/work_forecast.h"

#include <bit>
#include <numeric>

#include "device/batches.h"

namespace murmur {
namespace {

constexpr int kStepsBetweenReadbacks = 16;
constexpr double kRoomToGrow = 2;
/// A sparse flock can soon gather to see this many.
constexpr double kFewestPairs = 256;

}  // namespace

double WorkForecast::pairs(const SearchPlan& plan) const {
    if (!recent_ || boids_ == 0) return plan.mostPairs;
    const auto measured = std::span(recent_->pairs).first(((boids_ - 1) >> measuringShiftFor(boids_)) + 1);
    const double mean =
        std::accumulate(measured.begin(), measured.end(), 0.0) / static_cast<double>(measured.size());
    return std::min(plan.mostPairs, std::max(kRoomToGrow * mean, kFewestPairs));
}

void WorkForecast::poll() {
    if (const std::optional<SearchFindings> found = awaited_ ? awaited_->poll() : std::nullopt) {
        recent_ = found;
        awaited_.reset();
    }
}

void WorkForecast::update(const SearchPlan& plan, const GpuSorter& sorter) {
    if (plan.layout.tiers == 1 && plan.mostPairs * plan.capacity <= device::kMaxWork) return;
    --stepsUntilReadback_;
    if (awaited_ || stepsUntilReadback_ > 0) return;
    awaited_ = sorter.findings();
    stepsUntilReadback_ = kStepsBetweenReadbacks;
}

}  // namespace murmur
