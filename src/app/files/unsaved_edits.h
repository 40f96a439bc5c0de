#pragma once

#include "app/editor/viewport.h"
#include "app/files/draft_file.h"
#include "base/stopwatch.h"
#include "session/edit_history.h"
#include "show/playlist.h"

namespace murmur {

/// Autosaves each edited scene to a draft file in the user's folder, so that closing, a crash or a change of
/// scene loses nothing. Its functions throw if that folder cannot be written.
class UnsavedEdits {
public:
    struct Kept {
        Path file;
        std::string name;  ///< The name of the scene that was edited.
        double ageSeconds = 0;
    };

    UnsavedEdits(Session& session, const EditHistory& history, const Viewport& viewport)
        : session_(session), history_(history), viewport_(viewport) {}

    /// Call this once a frame. It writes the draft soon after an edit.
    void keepUp();
    /// Records an edit that is not in the undo history, such as one from a remote control.
    void noteEdit() { keptVersion_.reset(); }
    /// Returns whether there has been an edit since the last write.
    [[nodiscard]] bool isBehind() const { return keptVersion_ != history_.version(); }
    /// Writes the draft immediately. Call this before leaving the scene.
    void keepNow();
    /// Writes the draft immediately, but leaves its thumbnail, which takes far longer, to keepUp().
    void keepSceneNow();
    /// Keeps rule text that does not compile yet with the scene's draft. Empty text removes it.
    void setUnfinishedRule(std::string text);
    [[nodiscard]] std::string unfinishedRule() const;
    /// Returns the open scene's draft, or an empty path if it has none.
    [[nodiscard]] Path file() const;
    /// Deletes the draft, now that the user has saved the scene.
    void noteSaved();
    /// Returns whether the scene has unsaved edits. Camera and pointer moves do not count.
    [[nodiscard]] bool hasAny() const;

    /// Call this after each edit of the playlist.
    void keep(const Playlist& playlist);
    void adoptPlaylist(const Kept& kept) { adopt(playlist_, kept); }
    void notePlaylistSaved() { forget(playlist_); }

    /// Returns the drafts, newest first, except those that other windows hold.
    [[nodiscard]] std::vector<Kept> all() const;
    /// Returns the newest draft that has not been offered to the user since it was written.
    [[nodiscard]] std::optional<Kept> toOffer() const;
    static void noteOfferAnswered(const Path& file);
    /// Returns the name of the scene that a draft's file holds edits to.
    static std::string sceneNameOf(const Path& file);
    static SharedSource load(const Kept& kept);
    /// Call this after opening a draft, so that further edits are autosaved to the same file.
    void adopt(const SharedSource& source, const Kept& kept);

private:
    struct Draft {
        std::unique_ptr<DraftFile> file;
        std::optional<Scene> saved;      ///< The last saved scene, if it is not the source's own.
        std::uint64_t savedVersion = 0;  ///< The history's version at the last save.
        bool isRestored = false;         ///< If true, the source came from a draft, so it is unsaved too.
        std::string unfinishedRule;
    };

    /// Returns the replay's starting state, with the user's own view changes applied.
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
