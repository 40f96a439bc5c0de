#pragma once

#include <chrono>

namespace murmur {

class Stopwatch {
public:
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(Clock::now() - start_).count();
    }
    [[nodiscard]] double milliseconds() const { return 1000 * seconds(); }

    void restart() { start_ = Clock::now(); }
    /// These two functions return the elapsed time and restart the stopwatch.
    double lapSeconds() {
        const double elapsed = seconds();
        restart();
        return elapsed;
    }
    double lapMilliseconds() { return 1000 * lapSeconds(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

}  // namespace murmur
