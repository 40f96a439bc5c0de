#include "run/timeline.h"

namespace murmur {
namespace {

constexpr std::size_t kMostBytesKept = 512 << 20;
constexpr std::size_t kMostKeyframes = 1000;

}  // namespace

Timeline::Timeline(Simulation& simulation, const std::shared_ptr<const Recording>& recording)
    : simulation_(simulation), playback_(simulation, recording) {
    keep();
}

void Timeline::keep() {
    if (tick() % spacing_ != 0 || keyframes_.contains(tick())) return;
    keyframes_[tick()] = {simulation_.snapshot(), playback_.place()};
    if (keyframes_.size() > kMostKeyframes ||
        keyframes_.size() * simulation_.flock().words().size_bytes() > kMostBytesKept) {
        spacing_ *= 2;
        std::erase_if(keyframes_, [&](const auto& entry) { return entry.first % spacing_ != 0; });
    }
}

bool Timeline::step() {
    if (tick() >= length()) return false;
    playback_.step();
    keep();
    return true;
}

void Timeline::seek(std::uint64_t tick) {
    target_ = std::min(tick, length());
    const Keyframe& nearest = std::prev(keyframes_.upper_bound(target_))->second;
    if (this->tick() <= target_ && this->tick() >= nearest.place.tick) return;
    simulation_.restore(nearest.snapshot);
    playback_.resumeFrom(nearest.place);
    applyOwnView(simulation_, ownView_);
}

void Timeline::setView(const Command& command) {
    simulation_.apply(command);
    std::erase_if(ownView_, [&](const Command& earlier) { return supersedes(command, earlier); });
    ownView_.push_back(command);
}

}  // namespace murmur
