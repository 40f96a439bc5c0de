#include "backends/live_check.h"

#include <cmath>

#include "base/stopwatch.h"
#include "base/text.h"

namespace murmur {
namespace {

/// The reference takes about a second for this many pairs.
constexpr double kPairBudget = 4e8;
constexpr double kMaxCheckedSteps = 30;
constexpr double kMillisecondsPerFrame = 30;

/// Removes the events, which could change the boid count during the comparison.
Snapshot withoutEvents(Snapshot snapshot) {
    snapshot.scene.events = {};
    return snapshot;
}

}  // namespace

LiveCheck::LiveCheck(const Snapshot& start, std::unique_ptr<Backend> backend, const RunContext& context)
    : subject_(withoutEvents(start), std::move(backend), context), count_(start.flock.count()) {
    const double boids = std::max<double>(count_, 1);
    sample_ = static_cast<std::uint32_t>(std::min<double>(count_, std::ceil(kPairBudget / boids)));
    steps_ = static_cast<int>(std::clamp(kPairBudget / (boids * boids), 1.0, kMaxCheckedSteps));
    if (start.scene.hasCells() || start.scene.hasLife()) {
        const bool isLarge = sample_ < count_ && start.scene.hasNeighbors();
        standard_.emplace(withoutEvents(start), isLarge ? makeCpuBackend() : makeReferenceBackend(), context);
    }
}

std::optional<Difference> LiveCheck::compareWholeStep() {
    subject_.step();
    standard_.value().step();
    ++stepsDone_;
    return compare(subject_, standard_.value());
}

void LiveCheck::beginStep() {
    before_ = subject_.flock();
    inputs_ = subject_.inputs();
    subject_.step();
    reference_.emplace(before_, *inputs_);
}

std::optional<Difference> LiveCheck::compareNext() {
    const auto index = static_cast<std::uint32_t>(std::uint64_t{compared_++} * count_ / sample_);
    const BoidState expected = reference_.value().advance(index).boid;
    const Flock& after = subject_.flock();
    if (expected == after[index]) return std::nullopt;
    const World world(subject_.scene());
    return Difference{subject_.stepCount(),
                      after.ids[index],
                      {std::string(subject_.backend().name()), "reference"},
                      {describe(after[index], world), describe(expected, world)}};
}

std::optional<LiveCheck::Verdict> LiveCheck::advance() {
    for (const Stopwatch watch; stepsDone_ < steps_;) {
        if (watch.milliseconds() > kMillisecondsPerFrame) return std::nullopt;
        if (standard_) {
            if (const std::optional<Difference> difference = compareWholeStep())
                return Verdict{false, difference->describe()};
        } else if (!reference_) {
            beginStep();
        } else if (compared_ == sample_) {
            reference_.reset();
            compared_ = 0;
            ++stepsDone_;
        } else if (const std::optional<Difference> difference = compareNext()) {
            return Verdict{false, difference->describe()};
        }
    }
    const std::string boids =
        sample_ == count_ || standard_
            ? fmt::format("all {} boids{}", withCommas(count_),
                          subject_.scene().hasCells() ? " and their cells" : "")
            : fmt::format("a sample of {} of the {} boids", withCommas(sample_), withCommas(count_));
    return Verdict{true, fmt::format("Equal, bit for bit: {} over {}, {} against the CPU{}.", boids,
                                     counted(steps_, "step"), subject_.backend().name(),
                                     standard_ && standard_->backend().name() == "cpu" ? "" : " reference")};
}

}  // namespace murmur
