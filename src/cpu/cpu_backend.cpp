
#include "base/stopwatch.h"
#include "cpu/backends.h"
#include "cpu/sorter.h"
#include "cpu/tally.h"
#include "cpu/turnover.h"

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
        SortedFlock loaded{{flock.count(), flock.nextId()},
                           flock.ids,
                           ColumnStore(flock),
                           ColumnStore(flock),
                           std::vector<std::int32_t>(flock.count() + kWidestLanes)};
        CellState cells = flock.cells;
        sorter_.reset(flock.count());
        boids_ = std::move(loaded);
        cells_ = std::move(cells);
        headcount_ = flock.headcount();
    }

    void step(const StepInputs& step) override {
        watch_.restart();
        times_ = {};
        if (step.hasLife()) turnover_.begin(boids_, step.search.capacity);
        RuleInputs plain = inputsOf(step);
        if (step.rule) acts_.begin(plain, step.cells);
        if (step.looks) {
            sort(step);
        } else {
            std::swap(boids_.present, boids_.sorted);
            sorter_.forgetCounts();
            if (hasNeighborCounts_ && !step.hasNeighbors()) std::ranges::fill(boids_.neighbors, 0);
        }
        hasNeighborCounts_ = step.hasNeighbors();
        tallyForStep(step, plain);
        if (step.acts().hasClaims()) {
            plain.stage = Stage::Claim;
            respond(step, plain, [&](const Batch& batch) {
                acts_.claim(plain, batch.begin, batch.end, batch.work.sorted.tag + batch.begin);
            });
            plain.stage = Stage::Resolve;
        }
        respond(step, plain, [&](const Batch& batch) {
            BatchBins bins;
            kernels::move(plain, batch, bins);
            if (step.hasLife()) return turnover_.note(acts_, batch);
            if (step.looks) count(batch, bins);
        });
        note(Pass::Step);
        if (step.cells.fields > 0) {
            acts_.changeCells(plain, kernels::runOnCells, cells_);
            note(Pass::Cells);
        }
        if (step.hasLife()) {
            turnover_.apply(acts_, boids_, step.search.capacity);
            sorter_.reset(boids_.census.count);
            // The flock is one species group, so only its total matters.
            headcount_ = {boids_.census.count};
            note(Pass::Life);
        }
    }

    Census census(bool /*waits*/) override { return boids_.census; }
    bool hasSampled() override { return hasSampled_; }
    void read(Flock& flock) override {
        boids_.present.read(flock);
        flock.ids = boids_.ids;
        flock.cells = cells_;
    }

    void readHistory(History& history) override {
        boids_.sorted.read(history.previous);
        history.neighbors.resize(boids_.census.count);
        for (std::uint32_t slot = 0; slot < boids_.census.count; ++slot)
            history.neighbors[boids_.present.indexAt(slot)] = boids_.neighbors[slot];
    }

    Future<Totals> survey(const StepInputs& step) override {
        RuleInputs inputs = inputsOf(step);
        surveyInto(inputs, boids_.census.count, [&](std::uint32_t slot) {
            return TalliedBoid{boids_.present.stateAt(slot), boids_.neighbors[slot]};
        });
        if (step.hasRuleTotals()) kernels::tallyByRule(inputs, boids_.present.columns(), boids_.census.count);
        return Future<Totals>::ready(inputs.totals);
    }

    Future<Probe> probe(const StepInputs& step, std::uint32_t id, std::optional<double> reach) override {
        std::uint32_t slot = 0;
        while (slot < boids_.census.count && boids_.ids[boids_.present.indexAt(slot)] != id) ++slot;
        Probe probe;
        probe.isFound = slot < boids_.census.count;
        if (!probe.isFound) return Future<Probe>::ready(std::move(probe));
        probe.subject = {boids_.present.indexAt(slot), id, boids_.present.stateAt(slot)};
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
    [[nodiscard]] RuleInputs inputsOf(const StepInputs& step) const {
        RuleInputs inputs(step, boids_.ids.byIndex);
        inputs.count = boids_.census.count;
        inputs.cells = cells_.words.data();
        return inputs;
    }

    void tallyForStep(const StepInputs& step, RuleInputs& inputs) {
        if (step.readsTotals()) {
            tally(TALLY_FLIGHT, inputs, inputs.count, [&](std::uint32_t slot) {
                return TalliedBoid{boids_.sorted.stateAt(slot), 0, boids_.sorted.indexAt(slot)};
            });
        }
        if (step.readsRuleTotals()) kernels::tallyByRule(inputs, boids_.sorted.columns(), inputs.count);
        if (step.readsTotals() || step.readsRuleTotals()) note(Pass::Tally);
    }

    /// Runs the model on each batch, and then calls `finish(batch)` while that is still in the cache.
    template <class Finish>
    void respond(const StepInputs& step, const RuleInputs& plain, const Finish& finish) {
        const RuleInputs crowded = plain.forCrowds();
        const std::uint32_t plainBoids = step.looks && sorter_.isDense() ? 0 : countNearSighted(step.search);
        const auto run = kernelsOf(*step.model).respond;
        forBoids([&](const Batch& batch) {
            // Often only a few boids are near a crowd, and the rest are far faster without FEATURE_CROWDS.
            for (std::uint32_t next = batch.begin; next < batch.end;) {
                if (batch.end <= plainBoids) next = run(plain, {batch.work, next, batch.end});
                if (next >= batch.end) break;
                next = run(crowded, {batch.work, next, std::min(next + kBoidsNearCrowd, batch.end)});
            }
            finish(batch);
        });
    }

    template <class Visit>
    void forBoids(const Visit& visit) {
        Workspace work{boids_.present.columns(), boids_.sorted.columns()};
        work.neighbors = boids_.neighbors.data();
        sorter_.attachTo(work);
        forBatches(work, boids_.census.count, visit);
    }

    [[nodiscard]] std::uint32_t countNearSighted(const SearchPlan& plan) const {
        std::uint32_t count = 0;
        for (int species = 0; species < kMaxSpecies; ++species)
            count += (plan.layout.nearSightedSpecies >> species & 1) * headcount_[species];
        return count;
    }

    void note(Pass pass) { times_[static_cast<int>(pass)] = watch_.lapMilliseconds(); }

    void count(const Batch& batch, const BatchBins& bins) {
        sorter_.count(batch.begin, std::span(bins).first(batch.end - batch.begin));
    }

    void sort(const StepInputs& step) {
        const RuleInputs plain = inputsOf(step);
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

    SortedFlock boids_;
    Headcount headcount_{};
    bool hasNeighborCounts_ = false;
    CellState cells_;
    ActColumns acts_;
    Turnover turnover_;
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
