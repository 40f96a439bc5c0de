#pragma once

#include "session/session.h"
#include "show/playlist.h"

namespace murmur {

struct ShowOptions {
    /// If given, it makes the remote control. `playNext` goes on in the playlist, and returns false if none
    /// is playing.
    std::function<std::unique_ptr<RemoteControl>(Session&, std::function<bool()> playNext)> makeRemote;
    Playlist playlist;    ///< If it has entries, the session has started from the first.
    bool isShow = false;  ///< Nobody is at the window, so a recording loops.
};

/// Runs a session with no hand on it: from a playlist, and by remote control.
class ShowRunner {
public:
    ShowRunner(Session& session, const ShowOptions& options);

    /// Call before each Session::advance().
    void advance(double seconds);
    /// After a step has failed. Returns whether the show goes on, with the next scene or with this one as it
    /// was opened.
    bool recover();

    /// The session has just opened its first entry, if it has any.
    void takeUp(Playlist list);
    /// Goes to an entry of the playlist, and on from there.
    void play(std::size_t index);
    /// These keep the same entry playing, or after its removal, the next.
    void swapEntries(std::size_t first, std::size_t second);
    void removeEntry(std::size_t index);
    void stop() { playing_.reset(); }
    [[nodiscard]] std::optional<std::size_t> playing() const { return playing_; }

    Playlist playlist;
    bool isShow;
    std::unique_ptr<RemoteControl> remote;  ///< It may be null.

private:
    bool playNext();
    [[nodiscard]] bool replayHasEnded() const;
    [[nodiscard]] bool entryIsOver() const;

    Session& session_;
    std::optional<std::size_t> playing_;
    double secondsPlayed_ = 0;
};

}  // namespace murmur
