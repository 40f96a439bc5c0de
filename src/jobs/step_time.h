#pragma once

#include <algorithm>
#include <cstdint>

namespace murmur {

/// Averages the time of a step. The first step compiles the shaders, so it counts only if it is alone.
class StepTime {
public:
    void add(double milliseconds) {
        ++steps_;
        if (steps_ == 2) total_ = 0;
        total_ += milliseconds;
    }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    [[nodiscard]] double milliseconds() const {
        return total_ / std::max(static_cast<double>(steps_) - 1, 1.0);
    }

private:
    std::uint64_t steps_ = 0;
    double total_ = 0;
};

}  // namespace murmur
