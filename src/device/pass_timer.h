#pragma once

#include <array>

#include "base/stopwatch.h"
#include "device/calls.h"

namespace murmur::device {

/// Times GPU passes without waiting for them. The results of one round of passes arrive a little later, and
/// rounds that start in the meantime are not measured.
class PassTimer {
public:
    static constexpr int kMaxPasses = 8;
    using Times = std::array<double, kMaxPasses>;

    /// Use `wallClock` for a software driver, which computes inside the call but writes timestamp queries on
    /// another thread.
    explicit PassTimer(bool wallClock) : wallClock_(wallClock) {}

    void start();
    /// Charges the work since the last call to `slot`.
    void endPass(int slot);
    /// Returns the milliseconds charged to each slot.
    const Times& times();

private:
    bool wallClock_;
    Stopwatch watch_;
    std::array<Handle, kMaxPasses + 1> stamps_;
    std::array<int, kMaxPasses> slots_{};
    int passes_ = 0;
    bool measuring_ = false;
    Times times_{};
};

}  // namespace murmur::device
