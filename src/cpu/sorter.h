#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "cpu/kernels.h"

namespace murmur {

/// The counting sort's tables: how many boids each bin holds, each boid's rank in its bin, and where bins
/// start.
class Sorter {
public:
    /// Allocates the memory that a plan needs.
    void reserve(const SearchPlan& plan);
    /// Prepares for a new flock of `count` boids.
    void reset(std::uint32_t count);

    [[nodiscard]] bool hasCounted(const SearchPlan& plan) const {
        return counted_ && counted_->sortsAs(plan);
    }
    void forgetCounts() { counted_.reset(); }
    /// Empties every bin.
    void beginCounting(const SearchPlan& plan);
    /// Counts a batch of boids, from slot `first` on, into `bins`. Several threads may call this at once.
    void count(std::uint32_t first, std::span<const std::int32_t> bins);

    /// Samples crowded cells, moving each tier's overflow to the next. `flock` must be the one counted.
    void sampleCrowds(const RuleInputs& inputs, const SearchPlan& plan, const Columns& flock);
    /// Turns the counts into where each bin starts, and clears them for the next step.
    void scan(const SearchPlan& plan);

    /// These report what sampleCrowds() found. A flock is dense if it has a cell that needs FEATURE_CROWDS,
    /// but is not marked because it is within its crowd limit.
    [[nodiscard]] bool isDense() const { return isDense_; }
    [[nodiscard]] bool isSampled() const { return isSampled_; }
    /// Points a workspace at the sorter's tables.
    void attachTo(Workspace& work);

private:
    std::uint32_t takeRank(int bin) {
        return std::atomic_ref(counts_[bin]).fetch_add(1, std::memory_order_relaxed);
    }
    bool findCrowds(const Grid& grid);
    void sampleTier(const RuleInputs& inputs, int tier, const Columns& flock);

    std::uint32_t boids_ = 0;
    std::vector<std::uint32_t> ranks_;
    std::vector<std::uint8_t> sampleInfos_;
    std::vector<std::uint32_t> counts_;
    std::vector<std::uint32_t> binStarts_;
    std::vector<std::uint32_t> blockStarts_;
    std::optional<SearchPlan> counted_;

    std::uint32_t denseRank_ = 0;  ///< Every dense cell has a column that reaches this rank.
    std::atomic<bool> mayBeDense_ = false;
    std::atomic<bool> isDense_ = false;
    bool isSampled_ = false;
    int tiers_ = 1;  ///< How many tiers hold any boids.
};

}  // namespace murmur
