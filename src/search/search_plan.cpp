#include "search/search_plan.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numbers>

#include "base/portable_math.h"
#include "base/text.h"
#include "search/species_group.h"

namespace murmur {
namespace {

constexpr int kUnlimited = std::numeric_limits<int>::max();
constexpr int kDefaultLimit = 128;
/// A flock this small cannot crowd, and is faster to search as one cell than to sort.
constexpr std::int64_t kSmallFlock = 128;

/// In a search for the nearest, a cell over kNearestLimit passes boids on to a finer tier. The narrowings say
/// how many times narrower each tier's cells are than the first's. Common densities get the small steps.
constexpr int kNearestLimit = 32;
constexpr std::array<double, MAX_TIERS - 2> kNearestNarrowings = {3, 9, 27, 108, 648, 7776};

/// One species group's grids, by tier.
struct Tiers {
    SpeciesGroup group;
    std::vector<Grid> grids;
    bool seesFar = false;
};

class Planner {
public:
    Planner(const Scene& scene, const Headcount& capacity, int mostCells)
        : scene_(scene),
          capacity_(capacity),
          mostCells_(mostCells),
          givenLimit_(static_cast<int>(scene[key::flock_crowd_limit])),
          nearest_(static_cast<int>(scene[key::flock_nearest])),
          isUnweighted_(scene[key::flock_sampling] == "unweighted" && nearest_ == 0 && givenLimit_ != 0) {}

    [[nodiscard]] SearchPlan plan() const {
        // Where a rule chooses the species or has births, no count but the total is known.
        const std::vector<SpeciesGroup> speciesGroups =
            isUnweighted_ || scene_.ruleChoosesSpecies() || scene_.hasLife()
                ? std::vector{everyoneIn(scene_, capacity_)}
                : speciesGroupsOf(scene_, capacity_);
        std::vector<Tiers> all;
        for (const SpeciesGroup& group : speciesGroups) {
            Tiers& tiers =
                all.emplace_back(Tiers{group, gridsOf(group, static_cast<int>(speciesGroups.size()))});
            Grid& first = tiers.grids[0];
            first.denseAbove =
                std::min(first.crowdLimit, LARGEST_PLAIN_CROWD / static_cast<int>(speciesGroups.size()));
        }
        SearchPlan plan;
        estimateWork(all, plan);
        std::ranges::stable_sort(all, {}, &Tiers::seesFar);
        arrange(all, plan);
        return plan;
    }

private:
    /// Returns the limit for cells that are as wide as a range of the model, and so can be sampled.
    [[nodiscard]] int crowdLimit() const {
        if (givenLimit_ == 0 || nearest_ > 0) return kLargestExactCrowd;
        if (givenLimit_ > 0) return givenLimit_;
        if (isUnweighted_) return kDefaultLimit;
        return scene_.rulesVersion < 3 ? scene_.model().crowdLimitBeforeRules3 : kLargestExactCrowd;
    }

    /// Returns the limit for cells that are too coarse to sample, whose overflow moves to a finer grid.
    [[nodiscard]] int overflowLimit() const {
        const int byDefault = nearest_ > 0 ? kNearestLimit : kDefaultLimit;
        if (givenLimit_ <= 0) return byDefault;
        return nearest_ > 0 ? std::min(givenLimit_, byDefault) : givenLimit_;
    }

    /// If the model knows how far apart its boids are, even the first grid is fine, and so is folded.
    [[nodiscard]] bool knowsItsDensity() const {
        return nearest_ > 0 && scene_.model().nearestReach != nullptr;
    }

    /// Returns a radius that holds a few more than the k nearest: the model's own, or that of an even spread.
    [[nodiscard]] double radiusForNearest(const SpeciesGroup& group) const {
        if (knowsItsDensity() && !isSmall(group))
            return scene_.model().nearestReach(scene_.keysOf(std::countr_zero(group.species)));
        const Point size = scene_.size();
        const double share = (2.0 * nearest_ + 5) / std::max(likelyCountOf(group), 1.0);
        if (scene_.dimensions() == 2) return std::sqrt(share * size[0] * size[1] / std::numbers::pi);
        return cubeRoot(share * size[0] * size[1] * size[2] * 0.75 / std::numbers::pi);
    }

    /// A flock with births is seldom near its capacity, and spare bins cost time in every step.
    [[nodiscard]] double likelyCountOf(const SpeciesGroup& group) const {
        const auto capacity = static_cast<double>(group.capacity);
        return scene_.hasLife() ? std::clamp<double>(scene_.count(), capacity / 8, capacity) : capacity;
    }

    [[nodiscard]] bool isSmall(const SpeciesGroup& group) const {
        return group.capacity <= std::min<std::int64_t>(kSmallFlock, crowdLimit());
    }

    [[nodiscard]] CellCounts firstCellsOf(const SpeciesGroup& group, double range, int speciesGroups) const {
        const auto count = static_cast<double>(group.capacity);
        if (isSmall(group) && speciesGroups == 1) return {1, 1, 1};
        if (isSmall(group)) return cellsCovering(scene_, range, std::max(count / 4, 1.0));
        if (speciesGroups == 1) return cellsCovering(scene_, range, mostCells_);
        constexpr double kMaxCellsEach = 64;
        const double most = std::max(kMaxCellsEach * totalOf(capacity_), 0x1p16);
        return cellsCovering(scene_, range, std::min(most, static_cast<double>(mostCells_) / speciesGroups));
    }

    [[nodiscard]] int foldedBinsFor(const SpeciesGroup& group) const {
        const auto count = static_cast<unsigned>(group.capacity);
        // Any boid may be in any tier of the nearest. A sample's tiers are seldom used, and are kept small.
        const unsigned wanted = nearest_ > 0 ? count : std::max(std::min(32 * count, 1U << 16), count / 8);
        return static_cast<int>(std::bit_floor(std::clamp(wanted, 1U << 12, 1U << 21)));
    }

    [[nodiscard]] static int firstFoldedBinsFor(const SpeciesGroup& group) {
        return static_cast<int>(
            std::bit_floor(std::clamp<std::uint64_t>(8 * group.capacity, 1U << 12, 1U << 22)));
    }

    /// Returns the ranges of the tiers after the first, and whether the first is fine enough to sample.
    [[nodiscard]] std::pair<std::vector<double>, bool> laterRanges(const SpeciesGroup& group, double range,
                                                                   const CellCounts& cells) const {
        if (isUnweighted_) return {{}, true};
        std::vector<double> ranges;
        if (nearest_ > 0) {
            for (const double narrowing : kNearestNarrowings) ranges.push_back(range / narrowing);
            return {ranges, false};
        }
        ranges = group.shorterRanges;
        const bool fits = countOf(cellsAcross(scene_, range)) < 2 * countOf(cells);
        if (!fits) ranges.insert(ranges.begin(), range);
        // If there are too many, the shortest matters most.
        while (ranges.size() > MAX_TIERS - 2) ranges.erase(ranges.end() - 2);
        return {ranges, fits};
    }

    void limit(Grid& grid, bool thins, bool isForShortRange) const {
        grid.thins = thins ? 1 : 0;
        grid.crowdLimit = thins ? crowdLimit() : overflowLimit();
        const int roomy = grid.crowdLimit == kLargestExactCrowd ? 2 * kDefaultLimit : grid.crowdLimit;
        // A boid in a crowd meets the samples of several tiers, so together they are kept under the limit.
        grid.sampleSize = std::max(roomy / (isForShortRange ? 4 : 2), 1);
    }

    [[nodiscard]] std::vector<Grid> gridsOf(const SpeciesGroup& group, int speciesGroups) const {
        const double range = nearest_ > 0 ? std::min(group.reach, radiusForNearest(group)) : group.reach;
        const CellCounts cells = firstCellsOf(group, range, speciesGroups);
        const auto [ranges, firstThins] = laterRanges(group, range, cells);
        const auto open = [](Grid grid, double suited, float visibleSquared) {
            grid.range = static_cast<float>(suited);
            grid.crowdLimit = kUnlimited;
            grid.denseAbove = kUnlimited;
            grid.unweightedSquared = FARTHEST;
            grid.visibleSquared = visibleSquared;
            return grid;
        };
        const Grid first = knowsItsDensity() && !isSmall(group)
                               ? foldedGrid(scene_, cellsAcross(scene_, range), firstFoldedBinsFor(group))
                               : wholeGrid(scene_, cells, likelyCountOf(group));
        std::vector<Grid> grids = {open(first, range, FARTHEST)};
        if (isSmall(group) || std::ranges::max(group.seenFrom) == 0) return grids;

        for (std::size_t tier = 0; tier <= ranges.size(); ++tier) {
            const bool isLast = tier == ranges.size();
            const bool thins = nearest_ > 0 ? isLast : tier > 0 || firstThins;
            if (group.capacity <= (thins ? crowdLimit() : overflowLimit())) break;
            Grid& grid = grids.back();
            limit(grid, thins, nearest_ == 0 && grid.range < static_cast<float>(range));
            // No boid looks into the tier after the last. It only keeps nearby boids together in memory.
            constexpr int kHiddenBins = 1 << 13;
            const double next = isLast ? grid.range : ranges[tier];
            const float squared = isLast ? 0 : thins ? flushedToZero(next * next * RADIUS_SLACK) : FARTHEST;
            if (!isUnweighted_) grid.unweightedSquared = squared;
            const int bins = isLast ? kHiddenBins : foldedBinsFor(group);
            grids.push_back(open(foldedGrid(scene_, cellsAcross(scene_, next), bins), next, squared));
        }
        return grids;
    }

    [[nodiscard]] static double radiusInto(const Tiers& tiers, const Grid& grid, std::size_t species) {
        return std::min<double>(tiers.group.seenFrom[species], std::sqrt(grid.visibleSquared));
    }

    /// Returns how many boids one of `species` can meet in a grid, if each cell holds `crowd`.
    [[nodiscard]] double maxBoidsMet(const Tiers& tiers, const Grid& grid, std::size_t species,
                                     double crowd) const {
        // A search for the nearest seldom goes beyond the next cell.
        const double radius =
            std::min(radiusInto(tiers, grid, species), nearest_ > 0 ? grid.range : HUGE_VAL);
        if (radius == 0) return 0;
        double cells = 1;
        for (int axis = 0; axis < scene_.dimensions(); ++axis) {
            const int across = grid.size[axis] >> (axis == 0 ? grid.columnShift : 0);
            cells *= std::min<double>(
                across, std::ceil(2 * radius / RADIUS_SLACK * across / scene_.size()[axis]) + 1);
        }
        return std::min(cells * crowd, static_cast<double>(tiers.group.capacity));
    }

    void estimateWork(std::vector<Tiers>& all, SearchPlan& plan) const {
        const double mostTerms = 0x1p31 / largestTermOf(scene_) - 2;
        for (Tiers& own : all) {
            double mostPlain = 0;
            for (std::size_t species = 0; species < scene_.speciesCount(); ++species) {
                if (!own.group.holds(species)) continue;
                double plain = 0;
                double crowded = 0;
                for (const Tiers& other : all) {
                    plain += maxBoidsMet(other, other.grids[0], species, other.grids[0].denseAbove);
                    for (const Grid& grid : other.grids) {
                        const int crowd = nearest_ > 0 ? kNearestLimit : grid.crowdLimit;
                        crowded += maxBoidsMet(other, grid, species, crowd);
                    }
                }
                mostPlain = std::max(mostPlain, plain);
                plan.mostPairs = std::max(plan.mostPairs, crowded);
            }
            own.seesFar = mostPlain > mostTerms;
            if (!own.seesFar) plan.layout.nearSightedSpecies |= own.group.species;
        }
    }

    void arrange(const std::vector<Tiers>& all, SearchPlan& plan) const {
        SearchLayout& layout = plan.layout;
        layout.speciesGroups = static_cast<int>(all.size());
        layout.nearest = nearest_;
        layout.isUnweighted = isUnweighted_ ? 1 : 0;
        plan.wraps = scene_.edges() == Edges::Wrap;
        for (const Tiers& tiers : all) {
            layout.tiers = std::max(layout.tiers, static_cast<int>(tiers.grids.size()));
            plan.mayNeedForbiddenSampling |= givenLimit_ == 0 && tiers.group.capacity > kLargestExactCrowd;
        }
        int bins = 0;
        std::size_t index = 0;
        for (std::size_t tier = 0; std::cmp_less(tier, layout.tiers); ++tier) {
            for (const Tiers& tiers : all) {
                Grid& grid = layout.grids[index];
                if (tier < tiers.grids.size()) grid = tiers.grids[tier];
                grid.species = tiers.group.species << INDEX_BITS;
                grid.firstBin = bins;
                bins += (grid.bins + kMaxColumnsInCell - 1) / kMaxColumnsInCell * kMaxColumnsInCell;
                for (std::size_t species = 0; species < kMaxSpecies; ++species) {
                    if (tier == 0 && tiers.group.holds(species))
                        layout.groupsOfSpecies |= index << 4 * species;
                    const double radius = radiusInto(tiers, grid, species);
                    layout.seenFrom[2 * index + species / 4][species % 4] = flushedToZero(radius);
                }
                ++index;
            }
            plan.tierStarts[tier + 1] = bins;
        }
    }

    const Scene& scene_;
    Headcount capacity_;
    int mostCells_;
    int givenLimit_;
    int nearest_;
    bool isUnweighted_;
};

}  // namespace

SearchPlan SearchPlan::of(const Scene& scene, const Headcount& capacity, int mostCells) {
    SearchPlan plan;
    if (scene.hasNeighbors()) {
        plan = Planner(scene, capacity, mostCells).plan();
    } else {
        plan.layout.nearSightedSpecies = ~0U;
    }
    plan.capacity = totalOf(capacity);
    return plan;
}

bool SearchPlan::sortsAs(const SearchPlan& other) const {
    const auto bytesOf = [](const SearchLayout& whole) { return std::as_bytes(std::span(&whole, 1)); };
    return wraps == other.wraps &&
           std::memcmp(bytesOf(layout).data(), bytesOf(other.layout).data(), sizeof layout) == 0;
}

float largestTermOf(const Scene& scene) {
    // One word holds a full crowd from each of 3^D cells, with a quarter to spare. Limits up to 1,024 share
    // one scale, so that changing the limit leaves an uncrowded flock as it was.
    const double cells = scene.dimensions() == 2 ? 9 : 27;
    const auto crowd = std::max<std::int64_t>(scene[key::flock_crowd_limit], LARGEST_PLAIN_CROWD);
    return static_cast<float>(std::floor(0x1p31 / (1.25 * cells * static_cast<double>(crowd))));
}

RunError samplingForbidden() {
    return RunError(
               "more than {} boids are in one cell, which is past what the search takes whole; "
               "flock.crowd_limit is 0, which forbids sampling them, and -1 would allow it",
               withCommas(kLargestExactCrowd))
        .about(Cause::Other, "flock.crowd_limit");
}

}  // namespace murmur
