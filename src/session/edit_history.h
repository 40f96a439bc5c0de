#pragma once

#include <deque>

#include "session/session.h"

namespace murmur {

/// Keeps the user's edits to a session, for undo and redo. Both work through commands, and preserve what
/// guests, tracks, a remote control or an edit of the scene's file have changed since.
class EditHistory {
public:
    explicit EditHistory(Session& session) : session_(session) {}

    /// These two forward to the session. All commands up to the next endGesture() form one edit.
    void submit(const Command& command);
    void open(const SharedSource& source, double seconds = 0);
    void endGesture();
    /// Sets the name that messages use for the edit in progress. By default its first command names it.
    void nameGesture(std::string name);
    /// Reopens the last edit if it has this name, so that a run of typing is undone at once.
    void resumeGesture(std::string_view name);

    /// These two do nothing if there is no such edit. If one throws InputError, the edit stays where it was.
    void undo();
    void redo();
    /// These two return an edit's name, such as "wind.curl" or "adding boids", or "" if there is none.
    [[nodiscard]] std::string_view nextUndo() const;
    [[nodiscard]] std::string_view nextRedo() const;
    /// Returns whether any edit that can be undone was made within this source.
    [[nodiscard]] bool hasEditsOf(const SharedSource& source) const;
    /// Returns a counter that increases with each edit, undo and redo.
    [[nodiscard]] std::uint64_t version() const { return version_; }

private:
    struct State {
        SharedSource source;
        Scene scene;
        Scene authored;
        bool isReplay = false;
    };
    struct Edit {
        std::string name;
        State before;
        State after;
        std::vector<Spawn> spawns{};  ///< Lets a redo put the boids back in the same places.
        /// If the edit opened another scene or restarted the flock, this is how long the transition took.
        std::optional<double> openingSeconds{};
    };

    State present();
    /// Returns whether a playlist or a remote control has opened another scene since the last edit.
    [[nodiscard]] bool sceneChangedSinceEdit() const;
    void keep(Edit edit);
    void reuseIdsFor(const Edit& edit);
    void reopen(const State& state, double seconds);
    void move(const State& from, const State& to, std::optional<double> openingSeconds);

    Session& session_;
    std::optional<Edit> pending_;
    std::deque<Edit> done_;
    std::vector<Edit> undone_;
    std::uint64_t version_ = 0;
};

}  // namespace murmur
