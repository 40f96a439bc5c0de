#include "jobs/trail_history.h"

namespace murmur {
namespace {

/// Each stretch costs a copy of the flock, so they are not made often.
constexpr double kShortestStretch = 600;
/// After twice view.trail_length, a stroke is far under one level of colour.
constexpr double kLengthsToVanish = 2;
/// A remote control may give commands for days.
constexpr std::size_t kMostCommandsKept = 100'000;

}  // namespace

TrailHistory::TrailHistory(Simulation& simulation) : simulation_(simulation) {
    simulation.observe(
        {[this](const Command& command) { noteCommand(command); }, [this] { noteStepping(); }});
}

bool TrailHistory::isCurrent() const {
    return !stretches_.empty() && run_ == simulation_.runVersion() &&
           simulation_.scene()[key::view_trails] != "off";
}

void TrailHistory::noteCommand(const Command& command) {
    if (onlySets(command, isCameraKey)) return;
    for (Stretch& stretch : stretches_) {
        stretch.since.ticks = ageOf(stretch);
        stretch.since.add(command);
    }
    if (stretches_.empty() || stretches_.front().since.entries.size() < kMostCommandsKept) return;
    stretches_.erase(stretches_.begin());
    cutShortRun_ = simulation_.runVersion();
}

void TrailHistory::noteStepping() {
    const Scene& scene = simulation_.scene();
    if (!isCurrent()) stretches_.clear();
    if (scene[key::view_trails] == "off") return;
    run_ = simulation_.runVersion();
    const double longEnough = std::max(kShortestStretch, kLengthsToVanish * scene[key::view_trail_length]);
    const bool renews = !stretches_.empty() && scene[key::view_trails] == "fading" &&
                        static_cast<double>(ageOf(stretches_.back())) >= longEnough;
    if (renews) stretches_.erase(stretches_.begin(), stretches_.end() - 1);
    if (renews || stretches_.empty()) stretches_.push_back(newStretch());
}

void TrailHistory::startAfter(const Command& command) {
    std::vector<Stretch> earlier = std::exchange(stretches_, {});
    try {
        simulation_.apply(command);
    } catch (const std::exception&) {
        stretches_ = std::move(earlier);
        throw;
    }
}

Source TrailHistory::replay() const {
    Stretch stretch = isCurrent() ? stretches_.front() : newStretch();
    stretch.since.ticks = ageOf(stretch);
    stretch.since.add(Recording::HashCheck{simulation_.hash()});
    return sourceOf(std::make_shared<const Snapshot>(stretch.start.wait()),
                    std::make_shared<const Recording>(std::move(stretch.since)));
}

}  // namespace murmur
