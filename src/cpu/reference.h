#pragma once

#include "base/messages.h"
#include "cpu/kernels.h"
#include "step/backend.h"

namespace murmur {

/// One step by the plain method: each boid looks at every other. It is slow, and easy to trust.
class ReferenceStep {
public:
    /// Both must outlive this.
    ReferenceStep(const Flock& flock, const StepInputs& step);

    /// With the boid as it is after its move, and a neighborsWord() for `seen`.
    [[nodiscard]] Response advance(std::uint32_t index) const;
    [[nodiscard]] bool isSampled() const { return isSampled_; }
    /// Fills in a probe's nearby boids and totals.
    void lookAround(Probe& probe, double reach) const;

private:
    const Flock& flock_;
    const StepInputs& step_;
    RuleInputs inputs_;
    std::vector<std::uint32_t> sampleInfos_;  ///< By index.
    std::vector<Neighbor> visible_;
    bool isSampled_ = false;
};

/// A step of a large flock is a long task, which `progress` hears of.
std::unique_ptr<Backend> makeReferenceBackend(Progress progress = ignoreProgress);

}  // namespace murmur
