#pragma once

#include "recording/playback.h"

namespace murmur {

/// Snapshots along a run, to go back to. They thin out as it grows, so memory is bounded.
class Bookmarks {
public:
    struct Bookmark {
        Snapshot snapshot;
        Playback::Place place;
    };

    /// Call at each tick; it keeps some.
    void offer(Simulation& simulation, const Playback::Place& place);
    /// The last at or before this tick; null if there is none.
    [[nodiscard]] const Bookmark* before(std::uint64_t tick) const;

private:
    std::map<std::uint64_t, Bookmark> kept_;
    std::uint64_t spacing_ = 60;
};

}  // namespace murmur
