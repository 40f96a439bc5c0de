#pragma once

#include "base/messages.h"
#include "cpu/kernels.h"
#include "step/backend.h"

namespace murmur {

/// One step by brute force, in which each boid looks at every other. It is slow, but easy to trust.
class ReferenceStep {
public:
    /// Both arguments must outlive this object.
    ReferenceStep(const Flock& flock, const StepInputs& step);

    /// Returns the boid after its move. The result's `seen` is a neighborsWord().
    [[nodiscard]] Response advance(std::uint32_t index) const;
    /// A rule with acts needs these to point at its ActColumns, and to say which stage advance() runs.
    RuleInputs& inputs() { return inputs_; }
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

/// A step of a large flock takes a long time, so it is reported to `progress`.
std::unique_ptr<Backend> makeReferenceBackend(Progress progress = ignoreProgress);

/// Makes the fast CPU backend, which searches a sorted grid on all cores with SIMD.
std::unique_ptr<Backend> makeCpuBackend();

}  // namespace murmur
