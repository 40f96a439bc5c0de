#include "session/timeline.h"

namespace murmur {

Timeline::Timeline(Simulation& simulation, const std::shared_ptr<const Recording>& recording)
    : simulation_(simulation), playback_(simulation, recording) {
    bookmarks_.offer(simulation_, playback_.place());
}

bool Timeline::step() {
    if (tick() >= length()) return false;
    playback_.step();
    bookmarks_.offer(simulation_, playback_.place());
    return true;
}

void Timeline::seek(std::uint64_t tick) {
    target_ = std::min(tick, length());
    const Bookmarks::Bookmark& nearest = *bookmarks_.before(target_);
    if (this->tick() <= target_ && this->tick() >= nearest.place.tick) return;
    simulation_.restore(nearest.snapshot);
    playback_.resumeFrom(nearest.place);
    applyOwnView(simulation_, ownView_);
}

}  // namespace murmur
