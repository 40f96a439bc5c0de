#pragma once

#include "session/session.h"
#include "show/playlist.h"

namespace murmur {

struct ShowOptions {
    /// Optionally makes a remote control. `playNext` advances the playlist, or returns false if none plays.
    std::function<std::unique_ptr<RemoteControl>(Session&, std::function<bool()> playNext)> makeRemote;
    Playlist playlist;    ///< If it has entries, the session must have started from the first.
    bool isShow = false;  ///< The window is unattended, so a recording loops.
};

/// Runs a session unattended, from a playlist and by remote control.
class ShowRunner {
public:
    ShowRunner(Session& session, const ShowOptions& options);

    /// Call this before each Session::advance().
    void advance(double seconds);
    /// Call this after a step has failed. Returns whether the show can continue, either with the next scene
    /// or with this one as it was opened.
    bool recover();

    /// Adopts a playlist. The session must have just opened its first entry, if it has any.
    void setPlaylist(Playlist list);
    /// Jumps to an entry of the playlist, and continues from there.
    void play(std::size_t index);
    /// These two keep the same entry playing. If that entry is removed, the next one plays.
    void swapEntries(std::size_t first, std::size_t second);
    void removeEntry(std::size_t index);
    void stop() { playing_.reset(); }
    [[nodiscard]] std::optional<std::size_t> playing() const { return playing_; }

    Playlist playlist;
    bool isShow;
    std::unique_ptr<RemoteControl> remote;  ///< May be null.

private:
    bool playNext();
    [[nodiscard]] bool replayHasEnded() const;
    [[nodiscard]] bool entryIsOver() const;

    Session& session_;
    std::optional<std::size_t> playing_;
    double secondsPlayed_ = 0;
};

}  // namespace murmur
