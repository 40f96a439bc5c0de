#pragma once

#include "gpu/gpu_sorter.h"

namespace murmur {

/// Predicts the work of the next step, which sets its number of dispatches. The worst case can need hundreds,
/// each with its overhead. Crowds grow slowly, so a recent step is a good guide. Without one, it is the worst
/// case. No result depends on it.
class WorkForecast {
public:
    WorkForecast() = default;
    explicit WorkForecast(std::uint32_t boids) : boids_(boids) {}

    /// Follows a count that births and deaths change.
    void expect(std::uint32_t boids) { boids_ = boids; }
    /// Returns how many pairs a boid will examine, on average.
    [[nodiscard]] double pairs(const SearchPlan& plan) const;
    [[nodiscard]] bool expectsCrowds() const { return !recent_ || recent_->hasFullBin != 0; }
    /// Call poll() before each step, and update() after it. Neither waits for the GPU.
    void poll();
    void update(const SearchPlan& plan, const GpuSorter& sorter);

private:
    std::uint32_t boids_ = 0;
    std::optional<Future<SearchFindings>> awaited_;
    std::optional<SearchFindings> recent_;
    int stepsUntilReadback_ = 0;
};

}  // namespace murmur
