#pragma once

#include "recording/playback.h"

namespace murmur {

/// Keeps snapshots along a run, for seeking back. They thin out as the run grows, so memory is bounded.
class Bookmarks {
public:
    struct Bookmark {
        Snapshot snapshot;
        Playback::Place place;
    };

    /// Call this at each tick. It takes a snapshot at regular intervals.
    void offer(Simulation& simulation, const Playback::Place& place);
    /// Returns the last bookmark at or before this tick, or null if there is none.
    [[nodiscard]] const Bookmark* before(std::uint64_t tick) const;

private:
    std::map<std::uint64_t, Bookmark> kept_;
    std::uint64_t spacing_ = 60;
};

}  // namespace murmur
