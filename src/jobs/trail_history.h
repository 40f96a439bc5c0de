#pragma once

#include "source/source.h"

namespace murmur {

/// Remembers enough of a live run to draw its trails again, at any size.
class TrailHistory {
public:
    /// It observes the simulation for as long as it lives.
    explicit TrailHistory(Simulation& simulation);
    ~TrailHistory() { simulation_.observe({}); }
    TrailHistory(const TrailHistory&) = delete;
    TrailHistory& operator=(const TrailHistory&) = delete;

    /// Applies a command that the trails should not go back past.
    void startAfter(const Command& command);

    /// A recording that ends at the present state; without trails, just that state.
    [[nodiscard]] Source replay() const;
    /// Whether that lacks older trails, because there were too many commands to keep.
    [[nodiscard]] bool isCutShort() const { return cutShortRun_ == simulation_.runVersion(); }

private:
    struct Stretch {
        Future<Snapshot> start;
        std::uint64_t firstStep;
        Recording since;
    };

    [[nodiscard]] Stretch newStretch() const {
        return {simulation_.futureSnapshot(), simulation_.stepCount(), {}};
    }
    [[nodiscard]] std::uint64_t ageOf(const Stretch& stretch) const {
        return simulation_.stepCount() - stretch.firstStep;
    }
    void noteCommand(const Command& command);
    void noteStepping();
    [[nodiscard]] bool isCurrent() const;

    Simulation& simulation_;
    std::uint64_t run_ = 0;
    std::optional<std::uint64_t> cutShortRun_;
    /// All run up to the present. Fading trails need only a recent one, so a newer takes over now and then.
    std::vector<Stretch> stretches_;
};

}  // namespace murmur
