#include "gl/pass_timer.h"

namespace murmur::gl {

void PassTimer::start() {
    if (wallClock_) {
        times_ = {};
        watch_.restart();
        return;
    }
    times();
    measuring_ = passes_ == 0;
    if (measuring_) glQueryCounter(stamps_[0].name(), GL_TIMESTAMP);
}

void PassTimer::endPass(int slot) {
    if (wallClock_) {
        times_[slot] += watch_.lapMilliseconds();
    } else if (measuring_ && passes_ < kMaxPasses) {
        slots_[passes_] = slot;
        glQueryCounter(stamps_[++passes_].name(), GL_TIMESTAMP);
    }
}

const PassTimer::Times& PassTimer::times() {
    GLint ready = 0;
    if (passes_ > 0) glGetQueryObjectiv(stamps_[passes_].name(), GL_QUERY_RESULT_AVAILABLE, &ready);
    if (ready == 0) return times_;
    std::array<GLint64, kMaxPasses + 1> nanoseconds{};
    for (int i = 0; i <= passes_; ++i)
        glGetQueryObjecti64v(stamps_[i].name(), GL_QUERY_RESULT, &nanoseconds[i]);
    times_ = {};
    for (int i = 0; i < passes_; ++i)
        times_[slots_[i]] += static_cast<double>(nanoseconds[i + 1] - nanoseconds[i]) / 1e6;
    passes_ = 0;
    measuring_ = false;
    return times_;
}

}  // namespace murmur::gl
