#pragma once

#include <span>

#include "search/grid.h"

namespace murmur {

/// How a scene's flock is sorted and searched. Only the cells of a grid that samples (Grid::thins) affect the
/// results; the rest affects only speed.
struct SearchPlan {
    SearchLayout layout{};
    /// The plan serves any flock of up to this many boids, and dispatches are sized by it.
    std::uint32_t capacity = 0;
    /// Where each tier's bins start, and then where the last one's end. Each grid starts at a multiple of
    /// kMaxColumnsInCell.
    std::array<int, MAX_TIERS + 1> tierStarts{};
    /// The maximum number of pairs that a boid can look at.
    double mostPairs = 0;
    /// Set if sampling is forbidden, and the flock is large enough to call for it.
    bool mayNeedForbiddenSampling = false;
    bool wraps = false;

    /// `mostCells` limits each species group's first grid.
    static SearchPlan of(const Scene& scene, const Headcount& capacity, int mostCells = kMaxCells);

    [[nodiscard]] std::span<const Grid> gridsIn(int tier) const {
        return std::span(layout.grids)
            .subspan(static_cast<std::size_t>(tier) * layout.speciesGroups, layout.speciesGroups);
    }
    /// Counts the bins of the first `tiers` tiers, plus one whose start is the flock's end.
    [[nodiscard]] std::uint32_t binsIn(int tiers) const { return tierStarts[tiers] + 1; }
    [[nodiscard]] std::uint32_t bins() const { return binsIn(layout.tiers); }

    /// Returns whether both plans sort and search a flock in the same way.
    [[nodiscard]] bool sortsAs(const SearchPlan& other) const;
};

/// Returns the maximum that one neighbour adds to a sum.
float largestTermOf(const Scene& scene);

/// Returns the error for a step that would sample a crowd while flock.crowd_limit is 0.
RunError samplingForbidden();

}  // namespace murmur
