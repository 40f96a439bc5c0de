#pragma once

#include "recording/recording.h"

namespace murmur {

/// Keeps a recent snapshot on the host, and the commands and steps since, so that a run can be rebuilt to the
/// bit after its GPU is lost.
class RunLog : NonCopyable {
public:
    /// It observes the simulation for as long as it lives.
    explicit RunLog(Simulation& simulation);

    /// Call this in each frame, and before each step. It sometimes waits for the backend, to take a newer
    /// snapshot.
    void keepUp();
    /// Brings the run back to its present state on another backend, without reading from the old one.
    void rebuildOn(std::unique_ptr<Backend> backend);

private:
    void begin();
    void countSteps() { since_.ticks = simulation_.stepCount() - start_.step; }
    [[nodiscard]] bool isCurrent() const { return run_ == simulation_.runVersion(); }

    Simulation& simulation_;
    std::shared_ptr<const Simulation::Observer> observer_;
    Snapshot start_;
    Recording since_;
    std::optional<std::uint64_t> run_;
    bool isRebuilding_ = false;
};

}  // namespace murmur
