#pragma once

#include "base/stopwatch.h"
#include "sim/simulation.h"

namespace murmur {

/// Surveys a running flock now and then. It never waits for the GPU, and leaves the steps most of the time.
class StatisticsMeter {
public:
    explicit StatisticsMeter(double mostPerSecond) : shortestPause_(1 / mostPerSecond) {}

    /// Call often. It gives statistics when they are new.
    std::optional<Statistics> poll(Simulation& simulation) {
        constexpr double kPauseInCosts = 30;
        constexpr double kLongestPause = 2;
        if (!question_ && askedVersion_ != simulation.flockVersion() && sinceAsking_.seconds() >= pause_) {
            askedVersion_ = simulation.flockVersion();
            sinceAsking_.restart();
            question_ = simulation.futureStatistics();
            pause_ = std::clamp(kPauseInCosts * sinceAsking_.seconds(), shortestPause_, kLongestPause);
        }
        const std::optional<Statistics> statistics = question_ ? question_->poll() : std::nullopt;
        if (statistics) question_.reset();
        return statistics;
    }

private:
    double shortestPause_;
    double pause_ = 0;
    Stopwatch sinceAsking_;
    std::optional<std::uint64_t> askedVersion_;
    std::optional<Future<Statistics>> question_;
};

}  // namespace murmur
