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
    /// Takes the memory that a plan needs.
    void reserve(const SearchPlan& plan);
    /// For a new flock of this many.
    void reset(std::uint32_t count);

    [[nodiscard]] bool hasCounted(const SearchPlan& plan) const {
        return counted_ && counted_->sortsAs(plan);
    }
    void forgetCounts() { counted_.reset(); }
    /// With every bin empty.
    void beginCounting(const SearchPlan& plan);
    /// Counts the boids from slot `first` on, which are in `bins`. Threads may call it at once.
    void count(std::uint32_t first, std::span<const std::int32_t> bins);

    /// Passes boids on from crowded cells, tier by tier. `flock` is the one that was counted.
    void sampleCrowds(const RuleInputs& inputs, const SearchPlan& plan, const Columns& flock);
    /// Turns the counts into where each bin starts, and clears them for the next step.
    void scan(const SearchPlan& plan);

    /// These are as sampleCrowds() found the flock. A dense one has a cell that needs FEATURE_CROWDS, but
    /// bears no mark because it is within its limit.
    [[nodiscard]] bool isDense() const { return isDense_; }
    [[nodiscard]] bool isSampled() const { return isSampled_; }
    /// Gives the kernels its tables.
    void lend(Workspace& work);

private:
    std::uint32_t takeRank(int bin) {
        return std::atomic_ref(counts_[bin]).fetch_add(1, std::memory_order_relaxed);
    }
    bool findCrowds(const Grid& grid);
    void passOn(const RuleInputs& inputs, int tier, const Columns& flock);

    std::uint32_t boids_ = 0;
    std::vector<std::uint32_t> ranks_;
    std::vector<std::uint8_t> sampleInfos_;
    std::vector<std::uint32_t> counts_;
    std::vector<std::uint32_t> binStarts_;
    std::vector<std::uint32_t> blockStarts_;
    std::optional<SearchPlan> counted_;

    std::uint32_t suspectRank_ = 0;  ///< A dense cell has a column that gives out this rank.
    std::atomic<bool> mayBeDense_ = false;
    std::atomic<bool> isDense_ = false;
    bool isSampled_ = false;
    int tiers_ = 1;  ///< That hold any boids.
};

}  // namespace murmur
