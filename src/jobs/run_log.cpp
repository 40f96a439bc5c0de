#include "jobs/run_log.h"

#include <utility>

#include "recording/playback.h"

namespace murmur {
namespace {

/// A snapshot costs a readback of the flock, and a rebuild costs up to this many steps.
constexpr std::uint64_t kStepsBetweenSnapshots = 600;
/// A pointer that moves over a paused flock gives commands without end.
constexpr std::size_t kMaxCommands = 10'000;

}  // namespace

RunLog::RunLog(Simulation& simulation)
    : simulation_(simulation), observer_(simulation.observe({.applied = [this](const Command& command) {
          if (!isCurrent()) return;
          countSteps();
          since_.add(command);
      }})) {}

void RunLog::begin() {
    start_ = simulation_.snapshot();
    since_ = {};
    run_ = simulation_.runVersion();
}

void RunLog::keepUp() {
    if (simulation_.backend().buffers() == nullptr) return run_.reset();
    countSteps();
    if (!isCurrent() || since_.ticks >= kStepsBetweenSnapshots || since_.entries.size() >= kMaxCommands)
        begin();
}

void RunLog::rebuildOn(std::unique_ptr<Backend> backend) {
    // If a second loss cut the last rebuild short, the log still says where the run should be.
    if (!std::exchange(isRebuilding_, true)) {
        if (simulation_.isOnHost() || simulation_.backend().buffers() == nullptr) begin();
        if (isCurrent()) countSteps();
        run_.reset();
    }
    simulation_.restoreOn(std::move(backend), start_);
    for (Playback playback(simulation_, std::make_shared<const Recording>(since_)); playback.isPlaying();)
        playback.step();
    isRebuilding_ = false;
}

}  // namespace murmur
