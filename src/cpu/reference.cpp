#include "cpu/backends.h"

#include <unordered_map>

#include "base/stopwatch.h"
#include "cpu/act_columns.h"
#include "cpu/tally.h"

namespace murmur {

namespace {

/// Updates the sample info of each boid that is in a crowded cell of `tier`.
template <class R>
void sampleCrowds(R& rules, const Flock& flock, int tier, std::vector<std::uint32_t>& sampleInfos) {
    struct Member {
        std::uint32_t tag;
        const Grid* grid;
        int cell;
    };
    std::vector<Member> members;
    std::unordered_map<int, int> crowds;
    for (std::uint32_t index = 0; index < flock.count(); ++index) {
        if (rules.tierOf(sampleInfos[index]) != tier) continue;
        const auto boid = scalar::toRules(rules, flock[index], index);
        const Grid& grid = rules.search.grids[rules.gridOf(boid.tag, sampleInfos[index])];
        const int cell = rules.binIn(grid, boid.position) >> grid.columnShift << grid.columnShift;
        members.push_back({boid.tag, &grid, cell});
        ++crowds[cell];
    }
    for (const auto& [tag, grid, cell] : members) {
        std::uint32_t& sampleInfo = sampleInfos[tag & INDEX_MASK];
        if (crowds[cell] > grid->crowdLimit)
            sampleInfo = rules.sampleInfoInCrowd(*grid, tier, tag, sampleInfo, crowds[cell]);
    }
}

}  // namespace

ReferenceStep::ReferenceStep(const Flock& flock, const StepInputs& step)
    : flock_(flock), step_(step), inputs_(RuleInputs(step, flock).forCrowds()), sampleInfos_(flock.count()) {
    if (step.readsRuleTotals()) tallyByRule(inputs_, flock);
    if (!step.looks) return;
    scalar::withCommonRules(inputs_, [&](auto rules) {
        for (int tier = 0; tier < rules.search.tiers - 1; ++tier)
            sampleCrowds(rules, flock, tier, sampleInfos_);
        for (std::uint32_t index = 0; index < flock.count(); ++index) {
            const Grid& grid =
                rules.search.grids[rules.gridOf(tagOf(index, flock[index].species), sampleInfos_[index])];
            if (grid.visibleSquared > 0)
                visible_.push_back({{index, flock.ids[index], flock[index]}, sampleInfos_[index]});
            isSampled_ = isSampled_ || (sampleInfos_[index] & WAS_SAMPLED) != 0;
        }
    });
    if (step.readsTotals()) {
        tally(TALLY_FLIGHT, inputs_, flock.count(), [&](std::uint32_t index) {
            return TalliedBoid{flock[index], 0, index};
        });
    }
}

Response ReferenceStep::advance(std::uint32_t index) const {
    const NumberedBoid before{index, flock_.ids[index], flock_[index]};
    Response response = kernelsOf(*step_.model).respondScalar(inputs_, before, visible_, nullptr);
    scalar::withCommonRules(inputs_, [&](auto rules) {
        const auto moved = rules.moved(scalar::toRules(rules, response.boid, index),
                                       scalar::toRules(rules, before.boid, index).velocity);
        response.boid = scalar::fromRules(rules, moved, response.boid);
        response.seen = rules.neighborsWord(static_cast<int>(response.seen), sampleInfos_[index]);
    });
    return response;
}

void ReferenceStep::lookAround(Probe& probe, double reach) const {
    probe.totals = inputs_.totals;
    scalar::withCommonRules(inputs_, [&](auto rules) {
        const auto subject = scalar::toRules(rules, probe.subject.boid, probe.subject.index);
        for (const Neighbor& other : visible_) {
            const auto boid = scalar::toRules(rules, other.boid, other.index);
            const Grid& grid = rules.search.grids[rules.gridOf(boid.tag, other.sampleInfo)];
            if (rules.mayBeSeen(subject, boid, static_cast<float>(reach), grid))
                probe.nearby.push_back(other);
        }
    });
    probe.isWhole = probe.nearby.size() <= Probe::kMaxNearby;
    if (!probe.isWhole) probe.nearby.resize(Probe::kMaxNearby);
}

namespace {

constexpr std::size_t kPairsAtOnce = 1 << 24;

class ReferenceBackend final : public Backend {
public:
    explicit ReferenceBackend(Progress progress) : progress_(std::move(progress)) {}

    [[nodiscard]] std::string_view name() const override { return "reference"; }

    void load(const Flock& flock) override {
        Flock loaded = flock;
        history_ = {flock, std::vector<std::uint32_t>(flock.count())};
        flock_ = std::move(loaded);
        refusals_ = 0;
    }

    void step(const StepInputs& inputs) override {
        const Stopwatch watch;
        ReferenceStep step(flock_, inputs);
        if (step.isSampled() && inputs.search.mayNeedForbiddenSampling) throw samplingForbidden();
        hasSampled_ = hasSampled_ || step.isSampled();
        if (inputs.rule) acts_.begin(step.inputs(), inputs.cells);
        if (inputs.acts().hasClaims()) {
            step.inputs().stage = Stage::Claim;
            advanceAll(step, [&](std::uint32_t index, const Response& /*unmoved*/) {
                const std::uint32_t tag = tagOf(index, flock_.speciesAt(index));
                acts_.claim(step.inputs(), index, index + 1, &tag);
            });
            step.inputs().stage = Stage::Resolve;
        }
        Flock next = flock_;
        advanceAll(step, [&](std::uint32_t index, const Response& result) {
            next.set(index, result.boid);
            if (inputs.looks || !inputs.hasNeighbors()) history_.neighbors[index] = result.seen;
        });
        step.inputs().cells = next.cells.words.data();
        if (inputs.rule) acts_.changeCells(step.inputs(), runOnCellsSingly, next.cells);
        // The flock changes only here, so a step that is abandoned leaves it as it was.
        history_.previous = std::exchange(flock_, std::move(next));
        if (inputs.hasLife()) turnOver(inputs.search.capacity);
        times_[static_cast<int>(Pass::Step)] = watch.milliseconds();
    }

    Census census(bool /*waits*/) override { return {flock_.count(), flock_.nextId(), refusals_}; }
    bool hasSampled() override { return hasSampled_; }
    void read(Flock& flock) override { flock = flock_; }
    void readHistory(History& history) override { history = history_; }
    Future<Totals> survey(const StepInputs& inputs) override {
        RuleInputs surveyed(inputs, flock_);
        surveyInto(surveyed, flock_.count(), [&](std::uint32_t index) {
            return TalliedBoid{flock_[index], static_cast<int>(history_.neighbors[index])};
        });
        if (inputs.hasRuleTotals()) tallyByRule(surveyed, flock_);
        return Future<Totals>::ready(surveyed.totals);
    }
    Future<Probe> probe(const StepInputs& inputs, std::uint32_t id, std::optional<double> reach) override {
        const std::optional<std::uint32_t> index = flock_.indexOf(id);
        Probe probe;
        probe.isFound = index.has_value();
        if (!index) return Future<Probe>::ready(std::move(probe));
        probe.subject = {*index, id, flock_[*index]};
        probe.previous = history_.previous[*index].position;
        if (reach) ReferenceStep(flock_, inputs).lookAround(probe, *reach);
        return Future<Probe>::ready(std::move(probe));
    }
    PassTimes passTimes() override { return times_; }

private:
    template <class Keep>
    void advanceAll(const ReferenceStep& step, const Keep& keep) {
        const std::size_t count = flock_.count();
        const std::size_t boidsAtOnce = std::clamp<std::size_t>(kPairsAtOnce / (count + 1), 1, 128);
        const auto advanceSome = [&](std::size_t batch) {
            const std::size_t end = std::min((batch + 1) * boidsAtOnce, count);
            for (auto index = static_cast<std::uint32_t>(batch * boidsAtOnce); index < end; ++index)
                keep(index, step.advance(index));
        };
        parallelInStages((count + boidsAtOnce - 1) / boidsAtOnce, advanceSome,
                         [&](double done) { progress_("taking a step of the reference", done); });
    }

    /// Copies the survivors down in order, and appends the newborns in the order of their parents' ids.
    void turnOver(std::uint32_t capacity) {
        Census after{0, flock_.nextId(), refusals_};
        std::map<std::uint32_t, BoidState> childOfId;
        std::vector<std::uint32_t> ids;
        const auto keep = [&](std::uint32_t id, const BoidState& now, const BoidState& before,
                              std::uint32_t seen) {
            const auto index = static_cast<std::uint32_t>(ids.size());
            flock_.set(index, now);
            history_.previous.set(index, before);
            history_.neighbors[index] = seen;
            ids.push_back(id);
        };
        for (std::uint32_t index = 0; index < flock_.count(); ++index) {
            if (acts_.hatches(index)) childOfId[flock_.ids[index]] = acts_.childOf(index, flock_.shape());
            if (!acts_.dies(index))
                keep(flock_.ids[index], flock_[index], history_.previous[index], history_.neighbors[index]);
        }
        after.count = static_cast<std::uint32_t>(ids.size());
        std::uint32_t id = after.nextId;
        admitBirths(after, static_cast<std::uint32_t>(childOfId.size()), capacity);
        flock_.reshape(flock_.shape(), after.count);
        history_.previous.reshape(flock_.shape(), after.count);
        history_.neighbors.resize(after.count);
        for (const auto& [parent, child] : childOfId) {
            if (id < after.nextId) keep(id++, child, child, 0);
        }
        flock_.ids = {std::move(ids), after.nextId - after.count};
        refusals_ = after.refusals;
    }

    Progress progress_;
    ActColumns acts_;
    std::uint32_t refusals_ = 0;
    Flock flock_;
    History history_;
    bool hasSampled_ = false;
    PassTimes times_{};
};

}  // namespace

std::unique_ptr<Backend> makeReferenceBackend(Progress progress) {
    return std::make_unique<ReferenceBackend>(std::move(progress));
}

}  // namespace murmur
