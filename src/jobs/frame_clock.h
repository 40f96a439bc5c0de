#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

namespace murmur {

/// Decides when frames occur between the simulation's steps.
class FrameClock {
public:
    /// A frame that is this near the end of a step falls on it.
    static constexpr double kSlack = 1e-6;

    /// A frame comes `every` so many steps. Without that, frames come at their rate in the scene's own time.
    FrameClock(std::optional<std::uint64_t> every, std::optional<double> framesPerSecond,
               double stepsPerSecond, double fastestRate = HUGE_VAL)
        : every_(every) {
        const double wanted =
            framesPerSecond.value_or(stepsPerSecond / static_cast<double>(every.value_or(1)));
        framesPerSecond_ = std::min(wanted, fastestRate);
        thinning_ = wanted / framesPerSecond_;
    }

    [[nodiscard]] double framesPerSecond() const { return framesPerSecond_; }
    [[nodiscard]] bool dropsFrames() const { return thinning_ > 1; }

    [[nodiscard]] double stepsPerFrame(double stepsPerSecond) const {
        return every_ ? static_cast<double>(*every_) * thinning_ : stepsPerSecond / framesPerSecond_;
    }

    /// Calls `addFrame(blend)` for each frame that falls within a step taken at this rate.
    template <class AddFrame>
    void noteStep(double stepsPerSecond, const AddFrame& addFrame) {
        const double stepsPerFrame = this->stepsPerFrame(stepsPerSecond);
        // If the rate has changed, keep the fraction of a frame that has already elapsed.
        stepsSinceFrame_ *= stepsPerFrame / stepsPerFrame_;
        stepsSinceFrame_ += 1;
        stepsPerFrame_ = stepsPerFrame;
        while (stepsSinceFrame_ >= stepsPerFrame - kSlack) {
            stepsSinceFrame_ -= stepsPerFrame;
            addFrame(std::clamp(1 - stepsSinceFrame_, 0.0, 1.0));
        }
    }

private:
    std::optional<std::uint64_t> every_;
    double framesPerSecond_;
    double thinning_;  ///< Above 1 if frames are dropped to fit the format's maximum frame rate.
    double stepsPerFrame_ = 1;
    double stepsSinceFrame_ = 0;
};

}  // namespace murmur
