#include "jobs/trail_history.h"

namespace murmur {
namespace {

/// Each segment costs a copy of the flock, so a segment lasts at least this many steps.
constexpr double kMinSegmentSteps = 600;
/// After twice view.trail_length, a stroke is far under one level of colour.
constexpr double kLengthsToVanish = 2;
/// A remote control may give commands for days.
constexpr std::size_t kMaxCommandsKept = 100'000;

}  // namespace

TrailHistory::TrailHistory(Simulation& simulation)
    : simulation_(simulation),
      observer_(simulation.observe(
          {[this](const Command& command) { noteCommand(command); }, [this] { noteStepping(); }})) {}

bool TrailHistory::isCurrent() const {
    return !segments_.empty() && run_ == simulation_.runVersion() &&
           simulation_.scene()[key::view_trails] != "off";
}

void TrailHistory::noteCommand(const Command& command) {
    if (onlySets(command, isCameraKey)) return;
    for (Segment& segment : segments_) {
        segment.since.ticks = ageOf(segment);
        segment.since.add(command);
    }
    if (segments_.empty() || segments_.front().since.entries.size() < kMaxCommandsKept) return;
    segments_.erase(segments_.begin());
    cutShortRun_ = simulation_.runVersion();
}

void TrailHistory::noteStepping() {
    const Scene& scene = simulation_.scene();
    if (!isCurrent()) segments_.clear();
    if (scene[key::view_trails] == "off") return;
    run_ = simulation_.runVersion();
    const double longEnough = std::max(kMinSegmentSteps, kLengthsToVanish * scene[key::view_trail_length]);
    const bool renews = !segments_.empty() && scene[key::view_trails] == "fading" &&
                        static_cast<double>(ageOf(segments_.back())) >= longEnough;
    if (renews) segments_.erase(segments_.begin(), segments_.end() - 1);
    if (renews || segments_.empty()) segments_.push_back(newSegment());
}

void TrailHistory::startAfter(const Command& command) {
    std::vector<Segment> earlier = std::exchange(segments_, {});
    try {
        simulation_.apply(command);
    } catch (const std::exception&) {
        segments_ = std::move(earlier);
        throw;
    }
}

Source TrailHistory::replay() const {
    Segment segment = isCurrent() ? segments_.front() : newSegment();
    segment.since.ticks = ageOf(segment);
    segment.since.add(Recording::HashCheck{simulation_.hash()});
    return sourceOf(std::make_shared<const Snapshot>(segment.start.wait()),
                    std::make_shared<const Recording>(std::move(segment.since)));
}

}  // namespace murmur
