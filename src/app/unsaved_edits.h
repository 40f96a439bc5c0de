#pragma once

#include "app/viewport.h"
#include "base/stopwatch.h"
#include "session/edit_history.h"
#include "session/playlist.h"

namespace murmur {

/// Keeps each scene that has been edited and not saved in a file of the user's folder, so that closing, a
/// crash or a change of scene loses nothing. Its functions throw if that folder cannot be written.
class UnsavedEdits {
public:
    struct Kept {
        Path file;
        std::string name;  ///< Of the scene that was edited.
        double ageSeconds = 0;
    };

    UnsavedEdits(Session& session, const EditHistory& history, const Viewport& viewport)
        : session_(session), history_(history), viewport_(viewport) {}

    /// Call once a frame. It writes soon after an edit.
    void keepUp();
    /// Whether a hand has edited since the last write.
    [[nodiscard]] bool isBehind() const { return keptVersion_ != history_.version(); }
    /// Before the scene is left.
    void keepNow();
    /// The scene is in a file of the user's choice now.
    void noteSaved();
    /// Moves of the camera alone do not count, nor does anything in a replay or a guest.
    [[nodiscard]] bool hasAny() const;

    /// Call after each edit of the playlist.
    void keep(const Playlist& playlist);
    void adoptPlaylist(const Kept& kept) { playlist_.file = kept.file; }
    void notePlaylistSaved() { forget(playlist_); }

    /// The latest first.
    static std::vector<Kept> all();
    /// The latest, unless an offer has been answered since it was written.
    static std::optional<Kept> toOffer();
    static void noteOfferAnswered();
    static SharedSource load(const Kept& kept);
    /// Once that has been opened, its edits go on being kept in the same file.
    void adopt(const SharedSource& source, const Kept& kept);

private:
    struct Draft {
        Path file;
        std::optional<Scene> saved;  ///< If it is not the source's own scene.
        bool isRestored = false;     ///< Then the source's own scene is unsaved too.
    };

    void write(Draft& draft);
    void forget(Draft& draft);

    Session& session_;
    const EditHistory& history_;
    const Viewport& viewport_;
    std::map<SharedSource, Draft> drafts_;
    Draft playlist_;
    std::uint64_t keptVersion_ = 0;
    Stopwatch sinceKeeping_;
    double pauseSeconds_ = 0;
};

}  // namespace murmur
