#include "gl/pass_timer.h"

namespace murmur::gl {

void LapTimer::start() {
    if (wallClock_) {
        times_ = {};
        watch_.restart();
        return;
    }
    times();
    measuring_ = laps_ == 0;
    if (measuring_) glQueryCounter(stamps_[0].name(), GL_TIMESTAMP);
}

void LapTimer::lap(int slot) {
    if (wallClock_) {
        times_[slot] += watch_.lapMilliseconds();
    } else if (measuring_ && laps_ < kMostLaps) {
        slots_[laps_] = slot;
        glQueryCounter(stamps_[++laps_].name(), GL_TIMESTAMP);
    }
}

const LapTimer::Times& LapTimer::times() {
    GLint ready = 0;
    if (laps_ > 0) glGetQueryObjectiv(stamps_[laps_].name(), GL_QUERY_RESULT_AVAILABLE, &ready);
    if (ready == 0) return times_;
    std::array<GLint64, kMostLaps + 1> nanoseconds{};
    for (int i = 0; i <= laps_; ++i)
        glGetQueryObjecti64v(stamps_[i].name(), GL_QUERY_RESULT, &nanoseconds[i]);
    times_ = {};
    for (int i = 0; i < laps_; ++i)
        times_[slots_[i]] += static_cast<double>(nanoseconds[i + 1] - nanoseconds[i]) / 1e6;
    laps_ = 0;
    measuring_ = false;
    return times_;
}

}  // namespace murmur::gl
