#include "cpu/cpu_backend.h"

#include <atomic>
#include <numeric>

#include "base/stopwatch.h"
#include "cpu/column_store.h"
#include "cpu/reference.h"
#include "cpu/tally.h"

namespace murmur {
namespace {

constexpr std::size_t kBoidsAtOnce = 128 * kWidestLanes;
constexpr std::size_t kBinsAtOnce = 1 << 15;

/// The same passes as the GPU's: count, sample crowds, scan, scatter, and step, which responds and moves.
class CpuBackend final : public Backend {
public:
    [[nodiscard]] std::string_view name() const override { return "cpu"; }

    void prepare(const Scene& /*scene*/, const StepInputs& inputs) override {
        if (!inputs.hasNeighbors()) return;
        counts_.reserve(inputs.bins());
        binStarts_.reserve(inputs.bins());
    }

    void load(const Flock& flock) override {
        const std::size_t padded = flock.count() + kWidestLanes;
        Boids loaded{flock.count(),
                     ColumnStore(flock),
                     ColumnStore(flock),
                     std::vector<std::int32_t>(padded),
                     std::vector<std::uint32_t>(padded),
                     std::vector<std::uint16_t>(padded)};
        boids_ = std::move(loaded);
        counted_.reset();
    }

    void step(const StepInputs& step) override {
        RuleInputs inputs(step);
        Stopwatch watch;
        times_ = {};
        const auto note = [&](Pass pass) { times_[static_cast<int>(pass)] = watch.lapMilliseconds(); };
        if (step.hasNeighbors()) {
            requireCounts(step);
            if (mayBeCrowded_) sampleCrowds(inputs);
            note(Pass::Sample);
            scan();
            note(Pass::Scan);
            forBoids([&](const Batch& batch) { kernels::scatter(inputs, batch); });
            note(Pass::Scatter);
        } else {
            std::swap(boids_.present, boids_.sorted);
            counted_.reset();
        }
        if (step.model->readsFlockTotals) {
            tally(TALLY_FLIGHT, inputs, boids_.count,
                  [&](std::uint32_t slot) { return TalliedBoid{boids_.sorted.stateAt(slot)}; });
            note(Pass::Tally);
        }
        mayBeCrowded_ = false;
        const auto respond = kernelsOf(*step.model).respond;
        forBoids([&](const Batch& batch) {
            respond(inputs, batch);
            kernels::move(inputs, batch);
            if (counted_) rank(batch, step.constants);
        });
        note(Pass::Step);
    }

    void read(Flock& flock) override { boids_.present.read(flock); }

    void readHistory(History& history) override {
        boids_.sorted.read(history.previous);
        history.neighbors.resize(boids_.count);
        for (std::uint32_t slot = 0; slot < boids_.count; ++slot)
            history.neighbors[boids_.present.idAt(slot)] = boids_.neighbors[slot];
    }

    Later<Totals> survey(const StepInputs& step) override {
        if (step.hasNeighbors()) requireCounts(step);
        const bool crowds = step.hasNeighbors() && mayBeCrowded_;
        const Totals totals = surveyOf(step, boids_.count, [&](std::uint32_t slot) {
            const int crowd =
                crowds ? crowdIn(boids_.bins[slot] >> step.constants.columnShift, step.constants) : 0;
            return TalliedBoid{boids_.present.stateAt(slot), boids_.neighbors[slot], crowd};
        });
        return Later<Totals>::ready(totals);
    }

    Later<Probe> probe(const StepInputs& step, std::uint32_t id, std::optional<double> reach) override {
        std::uint32_t slot = 0;
        while (boids_.present.idAt(slot) != id) ++slot;
        Probe probe;
        probe.subject = {id, boids_.present.stateAt(slot)};
        probe.previous = boids_.sorted.stateAt(slot).position;
        if (reach) {
            Flock flock;
            read(flock);
            ReferenceStep(flock, step).lookAround(probe, *reach);
        }
        return Later<Probe>::ready(std::move(probe));
    }

    PassTimes passTimes() override { return times_; }

private:
    struct Boids {
        std::uint32_t count = 0;
        ColumnStore present;
        ColumnStore sorted;
        std::vector<std::int32_t> bins;
        std::vector<std::uint32_t> ranks;
        std::vector<std::uint16_t> neighbors;
    };

    template <class Work>
    void forBoids(const Work& work) {
        const Workspace workspace{boids_.present.columns(), boids_.sorted.columns(), boids_.bins.data(),
                                  boids_.ranks.data(),      boids_.neighbors.data(), counts_.data(),
                                  binStarts_.data()};
        parallelFor(boids_.count, kBoidsAtOnce, [&](std::size_t begin, std::size_t end) {
            // A piece at a time, so that it is still in the cache for the second half of `work`.
            for (; begin < end; begin += kBoidsAtOnce) {
                work(Batch{workspace, static_cast<std::uint32_t>(begin),
                           static_cast<std::uint32_t>(std::min(begin + kBoidsAtOnce, end))});
            }
        });
    }

    std::uint32_t takeRank(int bin) {
        return std::atomic_ref(counts_[bin]).fetch_add(1, std::memory_order_relaxed);
    }

    void rank(const Batch& batch, const StepConstants& constants) {
        std::uint32_t highest = 0;
        for (std::uint32_t slot = batch.begin; slot < batch.end; ++slot) {
            batch.work.ranks[slot] = takeRank(batch.work.bins[slot]);
            highest = std::max(highest, batch.work.ranks[slot]);
        }
        // A cell over the limit has at least one column over its part of it.
        if (static_cast<int>(highest) >= constants.crowdLimit >> constants.columnShift) mayBeCrowded_ = true;
    }

    /// A step leaves the counts ready for the next, so this works only after a change.
    void requireCounts(const StepInputs& step) {
        if (counted_ == GridKey::of(step)) return;
        counts_.assign(step.bins(), 0);
        binStarts_.resize(step.bins());
        mayBeCrowded_ = false;
        const RuleInputs inputs(step);
        forBoids([&](const Batch& batch) {
            kernels::findBins(inputs, batch);
            rank(batch, step.constants);
        });
        counted_ = GridKey::of(step);
    }

    [[nodiscard]] int crowdIn(std::size_t cell, const StepConstants& constants) const {
        const std::uint32_t* columns = &counts_[cell << constants.columnShift];
        return static_cast<int>(std::accumulate(columns, columns + (1 << constants.columnShift), 0U));
    }

    /// Ranks the boids of crowded cells again: the sample in their own bins, the rest in hidden ones.
    void sampleCrowds(const RuleInputs& inputs) {
        const StepConstants& constants = *inputs.constants;
        std::vector<std::uint32_t>& crowds = binStarts_;  // Free until the scan.
        parallelFor(constants.gridBins >> constants.columnShift, kBinsAtOnce,
                    [&](std::size_t begin, std::size_t end) {
                        for (std::size_t cell = begin; cell < end; ++cell) {
                            const int crowd = crowdIn(cell, constants);
                            crowds[cell] = crowd;
                            if (crowd > constants.crowdLimit)
                                std::fill_n(&counts_[cell << constants.columnShift],
                                            1 << constants.columnShift, 0);
                        }
                    });
        scalar::CommonRules<2> rules{inputs};
        forBoids([&](const Batch& batch) {
            for (std::uint32_t slot = batch.begin; slot < batch.end; ++slot) {
                const int bin = batch.work.bins[slot];
                const int crowd = static_cast<int>(crowds[bin >> constants.columnShift]);
                if (crowd <= constants.crowdLimit) continue;
                const bool sampled = rules.isSampled(batch.work.present.tag[slot], crowd);
                batch.work.ranks[slot] =
                    sampled ? takeRank(bin) : takeRank(rules.hiddenBinOf(bin)) | HIDDEN_RANK;
            }
        });
    }

    /// Turns the counts into where each bin starts, and clears them.
    void scan() {
        blockStarts_.resize((counts_.size() + kBinsAtOnce - 1) / kBinsAtOnce);
        const auto forBlocks = [&](const auto& work) {
            parallelFor(counts_.size(), kBinsAtOnce, [&](std::size_t begin, std::size_t end) {
                for (; begin < end; begin += kBinsAtOnce) {
                    work(std::span(&counts_[begin], std::min(kBinsAtOnce, end - begin)), begin);
                }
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

    Boids boids_;
    std::vector<std::uint32_t> counts_;
    std::vector<std::uint32_t> binStarts_;
    std::vector<std::uint32_t> blockStarts_;
    std::optional<GridKey> counted_;
    std::atomic<bool> mayBeCrowded_ = false;
    PassTimes times_{};
};

}  // namespace

std::unique_ptr<Backend> makeCpuBackend() {
    return std::make_unique<CpuBackend>();
}

}  // namespace murmur
