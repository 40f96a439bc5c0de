#pragma once

#include "source/source.h"

namespace murmur {

/// Remembers enough of a live run to draw its trails again, at any size.
class TrailHistory : NonCopyable {
public:
    /// It observes the simulation for as long as it lives.
    explicit TrailHistory(Simulation& simulation);

    /// Applies a command that the trails should not go back past.
    void startAfter(const Command& command);

    /// Returns a recording that ends at the current state, or just that state if trails are off.
    [[nodiscard]] Source replay() const;
    /// Returns whether replay() lacks older trails, because there were too many commands to keep.
    [[nodiscard]] bool isCutShort() const { return cutShortRun_ == simulation_.runVersion(); }

private:
    struct Segment {
        Future<Snapshot> start;
        std::uint64_t firstStep;
        Recording since;
    };

    [[nodiscard]] Segment newSegment() const {
        return {simulation_.futureSnapshot(), simulation_.stepCount(), {}};
    }
    [[nodiscard]] std::uint64_t ageOf(const Segment& segment) const {
        return simulation_.stepCount() - segment.firstStep;
    }
    void noteCommand(const Command& command);
    void noteStepping();
    [[nodiscard]] bool isCurrent() const;

    Simulation& simulation_;
    std::shared_ptr<const Simulation::Observer> observer_;
    std::uint64_t run_ = 0;
    std::optional<std::uint64_t> cutShortRun_;
    /// Every segment extends to the present. Fading trails need only a recent one, so older ones are dropped.
    std::vector<Segment> segments_;
};

}  // namespace murmur
