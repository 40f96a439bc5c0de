#include "device/pass_timer.h"

namespace murmur::device {

void PassTimer::start() {
    if (wallClock_) {
        times_ = {};
        watch_.restart();
        return;
    }
    times();
    if (passes_ == 0) stamps_[0].reset(placeTimestamp());
    measuring_ = passes_ == 0 && stamps_[0];
}

void PassTimer::endPass(int slot) {
    if (wallClock_) {
        times_[slot] += watch_.lapMilliseconds();
    } else if (measuring_ && passes_ < kMaxPasses) {
        slots_[passes_] = slot;
        stamps_[++passes_].reset(placeTimestamp());
    }
}

const PassTimer::Times& PassTimer::times() {
    if (passes_ == 0 || !isDone(stamps_[passes_].get())) return times_;
    times_ = {};
    for (int i = 0; i < passes_; ++i)
        times_[slots_[i]] += millisecondsBetween(stamps_[i].get(), stamps_[i + 1].get());
    passes_ = 0;
    measuring_ = false;
    return times_;
}

}  // namespace murmur::device
