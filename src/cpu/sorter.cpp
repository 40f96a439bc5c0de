#include "cpu/sorter.h"

#include <numeric>

#include "base/parallel.h"

namespace murmur {
namespace {

constexpr std::size_t kBinsAtOnce = 1 << 15;

}  // namespace

void Sorter::reserve(const SearchPlan& plan) {
    counts_.reserve(plan.bins());
    binStarts_.reserve(plan.bins());
    blockStarts_.reserve(plan.bins() / kBinsAtOnce + 1);
}

void Sorter::reset(std::uint32_t count) {
    // Reserve now so that no step allocates. The pages are not touched until there is a crowd.
    sampleInfos_.reserve(count + kWidestLanes);
    ranks_.resize(std::max<std::size_t>(ranks_.size(), count + kWidestLanes));
    std::fill_n(&ranks_[count], kWidestLanes, 0);
    sampleInfos_.clear();
    boids_ = count;
    counted_.reset();
}

void Sorter::beginCounting(const SearchPlan& plan) {
    counts_.assign(plan.binsIn(1), 0);
    binStarts_.resize(plan.binsIn(1));
    denseRank_ = ~0U;
    for (const Grid& grid : plan.gridsIn(0))
        denseRank_ = std::min<std::uint32_t>(denseRank_, grid.denseAbove >> grid.columnShift);
    mayBeDense_ = false;
    counted_ = plan;
}

void Sorter::count(std::uint32_t first, std::span<const std::int32_t> bins) {
    // An atomic waits for its own cache line and for every earlier store. So the counts are fetched first,
    // and the ranks go to an array that is already in the cache.
    for (const std::int32_t bin : bins) __builtin_prefetch(&counts_[bin], 1);
    std::array<std::uint32_t, kBoidsInBatch> ranks;
    std::uint32_t highest = 0;
    for (std::size_t i = 0; i < bins.size(); ++i) {
        ranks[i] = takeRank(bins[i]);
        highest = std::max(highest, ranks[i]);
    }
    std::copy_n(ranks.begin(), bins.size(), &ranks_[first]);
    if (highest >= denseRank_) mayBeDense_ = true;
}

/// Writes the number of boids in each bin's cell to `binStarts_`, which is free until the scan. Marks the
/// cells that are over the limit, and returns whether there were any.
bool Sorter::findCrowds(const Grid& grid) {
    std::atomic<bool> anyCrowd = false;
    const int columns = 1 << grid.columnShift;
    parallelFor(grid.bins, kBinsAtOnce, [&](std::size_t begin, std::size_t end) {
        bool isDense = false;
        bool hasCrowd = false;
        for (std::size_t bin = grid.firstBin + begin; bin < grid.firstBin + end; bin += columns) {
            const auto crowd = static_cast<int>(std::accumulate(&counts_[bin], &counts_[bin] + columns, 0U));
            std::fill_n(&binStarts_[bin], columns, crowd);
            if (crowd > grid.crowdLimit) std::fill_n(&counts_[bin], columns, CROWD_MARK);
            isDense = isDense || (crowd > grid.denseAbove && crowd <= grid.crowdLimit);
            hasCrowd = hasCrowd || crowd > grid.crowdLimit;
        }
        if (isDense) isDense_ = true;
        if (hasCrowd) anyCrowd = true;
    });
    return anyCrowd;
}

void Sorter::sampleTier(const RuleInputs& inputs, int tier, const Columns& flock) {
    Workspace work;
    work.present = flock;
    attachTo(work);
    forBatches(work, boids_, [&](const Batch& batch) {
        BatchBins bins;
        kernels::sampleCrowds(inputs, batch, tier, bins);
        for (std::uint32_t slot = batch.begin; slot < batch.end; ++slot) {
            if (const std::int32_t bin = bins[slot - batch.begin]; bin >= 0)
                ranks_[slot] |= takeRank(bin) & INDEX_MASK;
        }
    });
}

void Sorter::sampleCrowds(const RuleInputs& inputs, const SearchPlan& plan, const Columns& flock) {
    isDense_ = false;
    isSampled_ = false;
    tiers_ = 1;
    for (bool crowded = mayBeDense_.exchange(false); crowded;) {
        crowded = false;
        for (const Grid& grid : plan.gridsIn(tiers_ - 1)) {
            const bool found = findCrowds(grid);
            crowded = crowded || found;
            isSampled_ = isSampled_ || (found && grid.thins != 0);
        }
        if (!crowded) break;
        counts_.resize(std::max<std::size_t>(counts_.size(), plan.binsIn(tiers_ + 1)));
        binStarts_.resize(counts_.size());
        sampleInfos_.resize(ranks_.size());
        sampleTier(inputs, tiers_ - 1, flock);
        ++tiers_;
    }
}

void Sorter::scan(const SearchPlan& plan) {
    const std::size_t bins = plan.binsIn(tiers_);
    blockStarts_.resize((bins + kBinsAtOnce - 1) / kBinsAtOnce);
    const auto forBlocks = [&](const auto& work) {
        parallelFor(bins, kBinsAtOnce, [&](std::size_t begin, std::size_t end) {
            for (; begin < end; begin += kBinsAtOnce)
                work(std::span(&counts_[begin], std::min(kBinsAtOnce, end - begin)), begin);
        });
    };
    forBlocks([&](std::span<std::uint32_t> counts, std::size_t first) {
        blockStarts_[first / kBinsAtOnce] = std::reduce(counts.begin(), counts.end());
    });
    std::exclusive_scan(blockStarts_.begin(), blockStarts_.end(), blockStarts_.begin(), 0U);
    forBlocks([&](std::span<std::uint32_t> counts, std::size_t first) {
        std::exclusive_scan(counts.begin(), counts.end(), &binStarts_[first],
                            blockStarts_[first / kBinsAtOnce]);
        std::ranges::fill(counts, 0);
    });
}

void Sorter::attachTo(Workspace& work) {
    work.ranks = ranks_.data();
    work.sampleInfos = sampleInfos_.data();
    work.binStarts = binStarts_.data();
    work.tiers = tiers_;
}

}  // namespace murmur
