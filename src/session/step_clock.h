#pragma once

#include <algorithm>
#include <cmath>

namespace murmur {

/// Turns time into whole steps. The steps are the same at any frame rate; when they cannot keep up, the
/// flock slows down, and no debt builds.
class StepClock {
public:
    /// A longer frame is a stall, and the time beyond this is dropped.
    static constexpr double kLongestFrame = 0.1;

    /// How many steps are due after a frame of this length.
    int advance(double seconds, double stepsPerSecond) {
        owed_ += std::min(seconds, kLongestFrame) * stepsPerSecond;
        const double due = std::floor(owed_ + 1e-9);
        owed_ = std::max(owed_ - due, 0.0);
        return static_cast<int>(due);
    }

    /// How far drawing should be from the previous state to the present one.
    [[nodiscard]] double blend() const { return owed_; }

private:
    double owed_ = 0;
};

}  // namespace murmur
