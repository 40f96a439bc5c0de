#pragma once

#include "app/editor/viewport.h"
#include "app/files/draft_file.h"
#include "base/stopwatch.h"
#include "session/edit_history.h"
#include "show/playlist.h"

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
    /// For an edit that the history does not have, such as a remote control's.
    void noteEdit() { keptVersion_.reset(); }
    /// Whether there has been an edit since the last write.
    [[nodiscard]] bool isBehind() const { return keptVersion_ != history_.version(); }
    /// Before the scene is left.
    void keepNow();
    /// The scene is in a file of the user's choice now.
    void noteSaved();
    /// Moves of the camera alone do not count.
    [[nodiscard]] bool hasAny() const;

    /// Call after each edit of the playlist.
    void keep(const Playlist& playlist);
    void adoptPlaylist(const Kept& kept) { adopt(playlist_, kept); }
    void notePlaylistSaved() { forget(playlist_); }

    /// The latest first, without those that other windows are still working on.
    [[nodiscard]] std::vector<Kept> all() const;
    /// The latest that has not been offered since it was written.
    [[nodiscard]] std::optional<Kept> toOffer() const;
    static void noteOfferAnswered(const Path& file);
    static SharedSource load(const Kept& kept);
    /// Once that has been opened, its edits go on being kept in the same file.
    void adopt(const SharedSource& source, const Kept& kept);

private:
    struct Draft {
        std::unique_ptr<DraftFile> file;
        std::optional<Scene> saved;      ///< If it is not the source's own scene.
        std::uint64_t savedVersion = 0;  ///< Of the history.
        bool isRestored = false;         ///< Then the source's own scene is unsaved too.
    };

    /// Of a replay, the state that it starts from, with the viewer's own changes to the picture.
    [[nodiscard]] Snapshot startOfReplay() const;
    void write(Draft& draft);
    static void forget(Draft& draft);
    void adopt(Draft& draft, const Kept& kept);

    Session& session_;
    const EditHistory& history_;
    const Viewport& viewport_;
    std::map<SharedSource, Draft> drafts_;
    Draft playlist_;
    std::optional<std::uint64_t> keptVersion_ = 0;
    Stopwatch sinceKeeping_;
    double pauseSeconds_ = 0;
};

}  // namespace murmur
