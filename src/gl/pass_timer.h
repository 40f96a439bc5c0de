#pragma once

#include <array>

#include "base/stopwatch.h"
#include "gl/objects.h"

namespace murmur::gl {

/// Times stretches of GPU work without waiting for them: a round's times arrive a little later, and
/// rounds that start before then go unmeasured.
class PassTimer {
public:
    static constexpr int kMostPasses = 8;
    using Times = std::array<double, kMostPasses>;

    /// A software driver computes inside the call, but stamps queries on another thread, so there the
    /// wall clock is the true measure.
    explicit PassTimer(bool wallClock) : wallClock_(wallClock) {}

    void start();
    /// Charges the work since the last call to `slot`.
    void endPass(int slot);
    /// In milliseconds, by slot.
    const Times& times();

private:
    bool wallClock_;
    Stopwatch watch_;
    std::array<Query, kMostPasses + 1> stamps_;
    std::array<int, kMostPasses> slots_{};
    int passes_ = 0;
    bool measuring_ = false;
    Times times_{};
};

}  // namespace murmur::gl
