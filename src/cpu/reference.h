#pragma once

#include "base/messages.h"
#include "cpu/kernels.h"
#include "sim/backend.h"

namespace murmur {

/// One step by the plain method: each boid looks at every other. It is slow, and easy to trust.
class ReferenceStep {
public:
    /// Both must outlive this.
    ReferenceStep(const Flock& flock, const StepInputs& step);

    /// With the boid as it is after its move.
    [[nodiscard]] Response advance(std::uint32_t id) const;
    [[nodiscard]] Totals survey(std::span<const std::uint32_t> neighbors) const;
    /// Fills in a probe's nearby boids and totals.
    void lookAround(Probe& probe, double reach) const;

private:
    const Flock& flock_;
    const StepInputs& step_;
    RuleInputs inputs_;
    std::vector<int> crowds_;  ///< For each boid, how many are in its cell.
    std::vector<NumberedBoid> visible_;
};

/// A step of a large flock is a long task, which `progress` hears of.
std::unique_ptr<Backend> makeReferenceBackend(Progress progress = ignoreProgress);

}  // namespace murmur
