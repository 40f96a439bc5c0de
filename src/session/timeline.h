#pragma once

#include "session/bookmarks.h"

namespace murmur {

/// A playback that can go back: it keeps snapshots on the way, and replays from the nearest.
class Timeline {
public:
    /// The simulation must stand at the recording's start.
    Timeline(Simulation& simulation, const std::shared_ptr<const Recording>& recording);

    /// False at the end.
    bool step();
    /// Jumps as near as it can; step() then covers the rest, up to target().
    void seek(std::uint64_t tick);
    /// Applies a command that changes only the picture, and again after each jump.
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
