#pragma once

#include <deque>

#include "session/session.h"

namespace murmur {

/// The edits that a hand has made to a session, to undo and redo. Both are done by commands, and leave alone
/// what others have changed since: guests, tracks, a remote control or an edit of the scene's file.
class EditHistory {
public:
    explicit EditHistory(Session& session) : session_(session) {}

    /// As the session's own. All commands up to the next endGesture() are one edit.
    void submit(const Command& command);
    void open(const SharedSource& source, double seconds = 0);
    void endGesture();
    /// What messages call the edit in hand, in place of its first command's name.
    void nameGesture(std::string name);

    /// These do nothing if there is nothing to do. If one throws InputError, the edit stays where it was.
    void undo();
    void redo();
    /// Such as "wind.curl" or "adding boids"; empty if there is none.
    [[nodiscard]] std::string_view nextUndo() const;
    [[nodiscard]] std::string_view nextRedo() const;
    /// Whether any edit that can be undone was made within this source.
    [[nodiscard]] bool hasEditsOf(const SharedSource& source) const;
    /// It rises with each edit, undo and redo.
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
        std::vector<Spawn> spawns{};  ///< So that boids come back where they were put.
        /// For another scene, or a new start: how long the change took.
        std::optional<double> openingSeconds{};
    };

    State present();
    /// Whether a playlist or a remote control has opened another scene since the last edit.
    [[nodiscard]] bool hasBeenLeft() const;
    void keep(Edit edit);
    void reopen(const State& state, double seconds);
    void move(const State& from, const State& to, std::optional<double> openingSeconds);

    Session& session_;
    std::optional<Edit> inHand_;
    std::deque<Edit> done_;
    std::vector<Edit> undone_;
    std::uint64_t version_ = 0;
};

}  // namespace murmur
