#include "session/bookmarks.h"

namespace murmur {
namespace {

constexpr std::size_t kMaxBytesKept = 512 << 20;
constexpr std::size_t kMaxBookmarks = 1000;

}  // namespace

void Bookmarks::offer(Simulation& simulation, const Playback::Place& place) {
    if (place.tick % spacing_ != 0 || kept_.contains(place.tick)) return;
    kept_[place.tick] = {simulation.snapshot(), place};
    if (kept_.size() > kMaxBookmarks ||
        kept_.size() * simulation.flock().words().size_bytes() > kMaxBytesKept) {
        spacing_ *= 2;
        std::erase_if(kept_, [&](const auto& entry) { return entry.first % spacing_ != 0; });
    }
}

const Bookmarks::Bookmark* Bookmarks::before(std::uint64_t tick) const {
    const auto after = kept_.upper_bound(tick);
    return after == kept_.begin() ? nullptr : &std::prev(after)->second;
}

}  // namespace murmur
