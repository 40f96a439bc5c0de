#include "cpu/reference.h"

#include <unordered_map>

#include "base/stopwatch.h"
#include "cpu/tally.h"

namespace murmur {

ReferenceStep::ReferenceStep(const Flock& flock, const StepInputs& step)
    : flock_(flock), step_(step), inputs_(step), crowds_(flock.count()) {
    if (!step.hasNeighbors()) return;
    scalar::withCommonRules(inputs_, [&](auto rules) {
        const auto cellOf = [&](std::uint32_t id) {
            return rules.binOf(scalar::toRules(rules, flock[id], id).position) >> step.constants.columnShift;
        };
        std::unordered_map<int, int> inCell;
        for (std::uint32_t id = 0; id < crowds_.size(); ++id) ++inCell[cellOf(id)];
        for (std::uint32_t id = 0; id < crowds_.size(); ++id) {
            crowds_[id] = inCell[cellOf(id)];
            if (rules.isSampled(id, crowds_[id])) visible_.push_back({flock[id], id});
        }
    });
    if (step.model == Model::Roost) {
        tally(TALLY_FLIGHT, inputs_, flock.count(), [&](std::uint32_t id) { return TalliedBoid{flock[id]}; });
    }
}

template <class Rules, class Seen>
typename Rules::Sums ReferenceStep::gatherAll(Rules& rules, std::uint32_t id, const Seen& onSeen) const {
    const auto boid = scalar::toRules(rules, flock_[id], id);
    const auto senses = rules.sensesOf(boid);
    const float reachSquared = std::max(senses.nearSquared, senses.farSquared);
    auto sums = rules.noSums();
    for (const Visible& visible : visible_) {
        const auto other = scalar::toRules(rules, visible.state, visible.id);
        const auto pair =
            rules.pairOf(senses, boid.position, other.position, other.velocity, other.tag, visible.id != id);
        if (pair.squaredDistance >= reachSquared) continue;
        const auto before = sums;
        rules.gather(sums, senses, pair);
        if (sums.coincident > before.coincident) rules.gatherCoincident(sums, senses, boid.tag, pair);
        if (sums.seen > before.seen) onSeen(visible.id);
    }
    return sums;
}

ReferenceStep::Result ReferenceStep::advance(std::uint32_t id) const {
    Result result;
    scalar::withRules(inputs_, [&](auto rules) {
        const auto sums = gatherAll(rules, id, [](std::uint32_t) {});
        result.state = scalar::fromRules(rules, rules.advance(scalar::toRules(rules, flock_[id], id), sums));
        result.neighbors = sums.seen;
    });
    return result;
}

Inspection ReferenceStep::inspect(std::uint32_t id) const {
    Inspection inspection;
    inspection.state = flock_[id];
    scalar::withRules(inputs_, [&](auto rules) {
        const auto boid = scalar::toRules(rules, flock_[id], id);
        const auto sums =
            gatherAll(rules, id, [&](std::uint32_t other) { inspection.neighbors.push_back(other); });
        const auto all = rules.forcesOn(boid, sums);
        const std::array forces = {all.separation, all.alignment, all.cohesion,
                                   all.food,       all.terrain,   all.species};
        for (std::size_t rule = 0; rule < forces.size(); ++rule) {
            std::copy_n(forces[rule].parts, step_.dimensions, inspection.forces[rule].begin());
        }
        inspection.sight = std::sqrt(rules.sensesOf(boid).farSquared);
        inspection.separationRadius = std::sqrt(rules.sensesOf(boid).nearSquared);
    });
    return inspection;
}

Totals ReferenceStep::survey(std::span<const std::uint32_t> neighbors) const {
    return murmur::survey(step_, flock_.count(), [&](std::uint32_t id) {
        return TalliedBoid{flock_[id], static_cast<int>(neighbors[id]), crowds_[id]};
    });
}

namespace {

constexpr std::size_t kPairsAtOnce = 1 << 24;

class ReferenceBackend final : public Backend {
public:
    explicit ReferenceBackend(Progress progress) : progress_(std::move(progress)) {}

    [[nodiscard]] std::string_view name() const override { return "reference"; }

    void load(const Flock& flock) override {
        history_ = {flock, std::vector<std::uint32_t>(flock.count())};
        flock_ = flock;
    }

    void step(const StepInputs& inputs) override {
        const Stopwatch watch;
        const ReferenceStep step(flock_, inputs);
        const std::size_t count = flock_.count();
        const std::size_t boidsAtOnce = std::clamp<std::size_t>(kPairsAtOnce / (count + 1), 1, 128);
        const auto advanceSome = [&](std::size_t piece) {
            const std::size_t end = std::min((piece + 1) * boidsAtOnce, count);
            for (auto id = static_cast<std::uint32_t>(piece * boidsAtOnce); id < end; ++id) {
                const ReferenceStep::Result result = step.advance(id);
                history_.previous.set(id, result.state);
                history_.neighbors[id] = result.neighbors;
            }
        };
        parallelInStages((count + boidsAtOnce - 1) / boidsAtOnce, advanceSome,
                         [&](double done) { progress_("taking a step of the reference", done); });
        // Only now is the step taken, so one that is abandoned leaves the flock as it was.
        std::swap(flock_, history_.previous);
        times_[static_cast<int>(Pass::Step)] = watch.milliseconds();
    }

    void read(Flock& flock) override { flock = flock_; }
    void readHistory(History& history) override { history = history_; }
    void beginSurvey(const StepInputs& inputs) override {
        totals_ = ReferenceStep(flock_, inputs).survey(history_.neighbors);
    }
    std::optional<Totals> endSurvey(bool /*wait*/) override { return totals_; }
    PassTimes passTimes() override { return times_; }

private:
    Progress progress_;
    Flock flock_;
    History history_;
    Totals totals_{};
    PassTimes times_{};
};

}  // namespace

std::unique_ptr<Backend> makeReferenceBackend(Progress progress) {
    return std::make_unique<ReferenceBackend>(std::move(progress));
}

}  // namespace murmur
