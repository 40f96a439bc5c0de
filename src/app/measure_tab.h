#pragma once

#include "app/studio.h"

namespace murmur {

/// The backend, its timers, the check against the CPU, and plots of the statistics.
class MeasureTab {
public:
    explicit MeasureTab(Studio& studio) : studio_(studio) {}

    /// Surveys the flock a few times a second, without waiting for the GPU.
    void sample();
    void show();

    [[nodiscard]] const Statistics& latest() const { return latest_; }

private:
    static constexpr int kSamples = 240;
    void showBackend();
    void showPlots() const;

    Studio& studio_;
    Statistics latest_;
    std::array<std::array<float, kSamples>, kStatisticColumns.size()> history_{};
    int samples_ = 0;
    Stopwatch sinceSample_;
    double sampleSeconds_ = 0;
    std::optional<std::uint64_t> sampledVersion_;
    std::optional<Later<Statistics>> question_;
};

}  // namespace murmur
