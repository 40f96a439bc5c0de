#pragma once

#include "session/bookmarks.h"

namespace murmur {

/// A playback that can seek backward. It keeps snapshots as it plays, and replays from the nearest one.
class Timeline {
public:
    /// The simulation must be at the recording's start.
    Timeline(Simulation& simulation, const std::shared_ptr<const Recording>& recording);

    /// Returns false at the end of the recording.
    bool step();
    /// Jumps as close as a snapshot allows. Calls to step() then cover the rest, up to target().
    void seek(std::uint64_t tick);
    /// Applies a command that changes only the view, and reapplies it after each jump.
    void setView(const Command& command) { changeOwnView(simulation_, ownView_, command); }
    [[nodiscard]] const std::vector<Command>& ownView() const { return ownView_; }

    [[nodiscard]] std::uint64_t tick() const { return playback_.place().tick; }
    [[nodiscard]] std::uint64_t target() const { return std::max(target_, tick()); }
    [[nodiscard]] std::uint64_t length() const { return playback_.length(); }

private:
    Simulation& simulation_;
    Playback playback_;
    Bookmarks bookmarks_;
    std::vector<Command> ownView_;
    std::uint64_t target_ = 0;
};

}  // namespace murmur
