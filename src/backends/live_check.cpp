#include "backends/live_check.h"

#include <cmath>

#include "base/text.h"
#include "cpu/backends.h"

namespace murmur {
namespace {

/// The reference takes about a second for this many pairs.
constexpr double kPairBudget = 4e8;
constexpr double kMaxSteps = 30;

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
    steps_ = static_cast<int>(std::clamp(kPairBudget / (boids * boids), 1.0, kMaxSteps));
}

LiveCheck::~LiveCheck() {
    cancelled_ = true;
    if (comparison_.valid()) comparison_.wait();
}

void LiveCheck::beginStep() {
    Flock before = subject_.flock();
    const StepInputs inputs = subject_.inputs();
    subject_.step();
    Difference difference{subject_.stepCount(), 0, {std::string(subject_.backend().name()), "reference"}, {}};
    comparison_ =
        std::async(std::launch::async,
                   [this, before = std::move(before), after = subject_.flock(), inputs,
                    world = World(subject_.scene()), difference]() mutable -> std::optional<Difference> {
                       const ReferenceStep reference(before, inputs);
                       for (std::uint64_t i = 0; i < sample_ && !cancelled_; ++i) {
                           const auto index = static_cast<std::uint32_t>(i * count_ / sample_);
                           const BoidState expected = reference.advance(index).boid;
                           if (expected == after[index]) continue;
                           difference.boid = after.ids[index];
                           difference.states = {describe(after[index], world), describe(expected, world)};
                           return difference;
                       }
                       return std::nullopt;
                   });
}

std::optional<LiveCheck::Verdict> LiveCheck::advance() {
    if (comparison_.valid()) {
        if (comparison_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
        if (const std::optional<Difference> difference = comparison_.get())
            return Verdict{false, difference->describe()};
        ++stepsDone_;
    }
    if (stepsDone_ < steps_) {
        beginStep();
        return std::nullopt;
    }
    const std::string boids = sample_ == count_ ? fmt::format("all {} boids", withCommas(count_))
                                                : fmt::format("a sample of {} of the {} boids",
                                                              withCommas(sample_), withCommas(count_));
    return Verdict{true, fmt::format("Equal, bit for bit: {} over {}, {} against the CPU reference.", boids,
                                     counted(steps_, "step"), subject_.backend().name())};
}

}  // namespace murmur
