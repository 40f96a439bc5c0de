#pragma once

#include "base/stopwatch.h"
#include "sim/simulation.h"

namespace murmur {

/// Measures a running flock periodically. It never waits for the GPU, and takes a small share of the time.
class StatisticsMeter {
public:
    explicit StatisticsMeter(double maxPerSecond) : shortestPause_(1 / maxPerSecond) {}

    /// Call this often. It returns statistics only when new ones have arrived.
    std::optional<Statistics> poll(Simulation& simulation) {
        constexpr double kPausePerCost = 30;
        constexpr double kLongestPause = 2;
        if (!pending_ && askedVersion_ != simulation.flockVersion() && sinceAsking_.seconds() >= pause_) {
            askedVersion_ = simulation.flockVersion();
            sinceAsking_.restart();
            pending_ = simulation.futureStatistics();
            pause_ = std::clamp(kPausePerCost * sinceAsking_.seconds(), shortestPause_, kLongestPause);
        }
        std::optional<Statistics> statistics = pending_ ? pending_->poll() : std::nullopt;
        if (statistics) pending_.reset();
        return statistics;
    }

private:
    double shortestPause_;
    double pause_ = 0;
    Stopwatch sinceAsking_;
    std::optional<std::uint64_t> askedVersion_;
    std::optional<Future<Statistics>> pending_;
};

}  // namespace murmur
