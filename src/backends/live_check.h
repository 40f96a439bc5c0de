#pragma once

#include "backends/checks.h"
#include "cpu/backends.h"

namespace murmur {

/// Checks a backend against the reference from a snapshot, incrementally so that the window stays responsive.
/// For a large flock the reference steps only a sample of the boids. Where boids act on cells or on each
/// other, a sample is not enough, so a second run steps them all; for a large flock, that is on the fast CPU
/// backend.
class LiveCheck : NonCopyable {
public:
    LiveCheck(const Snapshot& start, std::unique_ptr<Backend> backend, const RunContext& context = {});

    struct Verdict {
        bool equal = false;
        std::string text;
    };
    /// Works for part of a frame, and returns the verdict once the check is over.
    std::optional<Verdict> advance();
    [[nodiscard]] float progress() const {
        const float ofStep = static_cast<float>(compared_) / static_cast<float>(std::max(sample_, 1U));
        return (static_cast<float>(stepsDone_) + ofStep) / static_cast<float>(steps_);
    }

private:
    void beginStep();
    /// Steps the next boid of the sample on the reference.
    std::optional<Difference> compareNext();
    std::optional<Difference> compareWholeStep();

    Simulation subject_;
    std::uint32_t count_;
    std::uint32_t sample_;
    int steps_;
    int stepsDone_ = 0;
    std::optional<Simulation> standard_;
    Flock before_;
    std::optional<StepInputs> inputs_;
    std::optional<ReferenceStep> reference_;  ///< Of the step that is being compared.
    std::uint32_t compared_ = 0;
};

}  // namespace murmur
