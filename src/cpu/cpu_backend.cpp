
#include "base/stopwatch.h"
#include "cpu/backends.h"
#include "cpu/column_store.h"
#include "cpu/sorter.h"
#include "cpu/tally.h"

namespace murmur {
namespace {

/// Once a boid meets a crowd, this many boids from there on are stepped with FEATURE_CROWDS.
constexpr std::uint32_t kBoidsNearCrowd = 8 * kWidestLanes;

/// Runs the same passes as the GPU: count, sample crowds, scan, scatter, and step (respond and move).
class CpuBackend final : public Backend {
public:
    [[nodiscard]] std::string_view name() const override { return "cpu"; }

    void prepare(const StepInputs& inputs) override { sorter_.reserve(inputs.search); }

    void load(const Flock& flock) override {
        Boids loaded{flock.count(),      flock.headcount(),
                     flock.ids,          ColumnStore(flock),
                     ColumnStore(flock), std::vector<std::int32_t>(flock.count() + kWidestLanes)};
        sorter_.reset(flock.count());
        boids_ = std::move(loaded);
    }

    void step(const StepInputs& step) override {
        RuleInputs plain(step, boids_.ids.byIndex);
        watch_.restart();
        times_ = {};
        if (step.looks) {
            sort(step);
        } else {
            std::swap(boids_.present, boids_.sorted);
            sorter_.forgetCounts();
        }
        if (step.readsTotals()) {
            tally(TALLY_FLIGHT, plain, boids_.count, [&](std::uint32_t slot) {
                return TalliedBoid{boids_.sorted.stateAt(slot), 0, boids_.sorted.indexAt(slot)};
            });
            note(Pass::Tally);
        }
        if (step.readsRuleTotals()) {
            kernels::tallyByRule(plain, boids_.sorted.columns(), boids_.count);
            note(Pass::Tally);
        }
        const RuleInputs crowded = plain.forCrowds();
        const std::uint32_t plainBoids = sorter_.isDense() ? 0 : countNearSighted(step.search);
        const auto respond = kernelsOf(*step.model).respond;
        forBoids([&](const Batch& batch) {
            // Often only a few boids are near a crowd, and the rest are far faster without FEATURE_CROWDS.
            for (std::uint32_t next = batch.begin; next < batch.end;) {
                if (batch.end <= plainBoids) next = respond(plain, {batch.work, next, batch.end});
                if (next >= batch.end) break;
                next = respond(crowded, {batch.work, next, std::min(next + kBoidsNearCrowd, batch.end)});
            }
            BatchBins bins;
            kernels::move(plain, batch, bins);
            if (step.looks) count(batch, bins);
        });
        note(Pass::Step);
    }

    bool hasSampled() override { return hasSampled_; }
    void read(Flock& flock) override {
        boids_.present.read(flock);
        flock.ids = boids_.ids;
    }

    void readHistory(History& history) override {
        boids_.sorted.read(history.previous);
        history.neighbors.resize(boids_.count);
        for (std::uint32_t slot = 0; slot < boids_.count; ++slot)
            history.neighbors[boids_.present.indexAt(slot)] = boids_.neighbors[slot];
    }

    Future<Totals> survey(const StepInputs& step) override {
        RuleInputs inputs(step, boids_.ids.byIndex);
        surveyInto(inputs, boids_.count, [&](std::uint32_t slot) {
            return TalliedBoid{boids_.present.stateAt(slot), boids_.neighbors[slot]};
        });
        if (step.hasRuleTotals()) kernels::tallyByRule(inputs, boids_.present.columns(), boids_.count);
        return Future<Totals>::ready(inputs.totals);
    }

    Future<Probe> probe(const StepInputs& step, std::uint32_t index, std::optional<double> reach) override {
        std::uint32_t slot = 0;
        while (boids_.present.indexAt(slot) != index) ++slot;
        Probe probe;
        probe.subject = {index, boids_.ids[index], boids_.present.stateAt(slot)};
        probe.previous = boids_.sorted.stateAt(slot).position;
        if (reach) {
            Flock flock;
            read(flock);
            ReferenceStep(flock, step).lookAround(probe, *reach);
        }
        return Future<Probe>::ready(std::move(probe));
    }

    PassTimes passTimes() override { return times_; }

private:
    struct Boids {
        std::uint32_t count = 0;
        Headcount headcount{};
        BoidIds ids;
        ColumnStore present;
        ColumnStore sorted;
        std::vector<std::int32_t> neighbors;
    };

    template <class Visit>
    void forBoids(const Visit& visit) {
        Workspace work{boids_.present.columns(), boids_.sorted.columns()};
        work.neighbors = boids_.neighbors.data();
        sorter_.attachTo(work);
        forBatches(work, boids_.count, visit);
    }

    [[nodiscard]] std::uint32_t countNearSighted(const SearchPlan& plan) const {
        std::uint32_t count = 0;
        for (int species = 0; species < kMaxSpecies; ++species)
            count += (plan.layout.nearSightedSpecies >> species & 1) * boids_.headcount[species];
        return count;
    }

    void note(Pass pass) { times_[static_cast<int>(pass)] = watch_.lapMilliseconds(); }

    void count(const Batch& batch, const BatchBins& bins) {
        sorter_.count(batch.begin, std::span(bins).first(batch.end - batch.begin));
    }

    void sort(const StepInputs& step) {
        const RuleInputs plain(step, boids_.ids.byIndex);
        const RuleInputs crowded = plain.forCrowds();
        // A step leaves the counts ready for the next, so this is needed only after a change.
        if (!sorter_.hasCounted(step.search)) {
            sorter_.beginCounting(step.search);
            forBoids([&](const Batch& batch) {
                BatchBins bins;
                kernels::findBins(plain, batch, bins);
                count(batch, bins);
            });
        }
        sorter_.sampleCrowds(crowded, step.search, boids_.present.columns());
        if (sorter_.isSampled() && step.search.mayNeedForbiddenSampling) {
            sorter_.forgetCounts();
            throw samplingForbidden();
        }
        hasSampled_ = hasSampled_ || sorter_.isSampled();
        note(Pass::Sample);
        sorter_.scan(step.search);
        note(Pass::Scan);
        forBoids(
            [&](const Batch& batch) { kernels::scatter(batch.work.tiers > 1 ? crowded : plain, batch); });
        note(Pass::Scatter);
    }

    Boids boids_;
    Sorter sorter_;
    bool hasSampled_ = false;
    Stopwatch watch_;
    PassTimes times_{};
};

}  // namespace

std::unique_ptr<Backend> makeCpuBackend() {
    return std::make_unique<CpuBackend>();
}

}  // namespace murmur
