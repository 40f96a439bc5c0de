#pragma once

#include <algorithm>
#include <cmath>

namespace murmur {

/// Converts elapsed time into whole steps, which are the same at any frame rate. If stepping cannot keep up,
/// the flock slows down, and no backlog builds up.
class StepClock {
public:
    /// A longer frame is a stall, and the time beyond this is dropped.
    static constexpr double kLongestFrame = 0.1;

    /// Returns how many steps are due after a frame of this length.
    int advance(double seconds, double stepsPerSecond) {
        owed_ += std::min(seconds, kLongestFrame) * stepsPerSecond;
        const double due = std::floor(owed_ + 1e-9);
        owed_ = std::max(owed_ - due, 0.0);
        return static_cast<int>(due);
    }

    /// Returns the interpolation factor for drawing, from 0 (the previous state) to 1 (the current one).
    [[nodiscard]] double blend() const { return owed_; }

private:
    double owed_ = 0;
};

}  // namespace murmur
