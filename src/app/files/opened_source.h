#pragma once

#include <set>

#include "app/editor/message_log.h"
#include "app/files/edit_watcher.h"
#include "session/session.h"

namespace murmur {

constexpr const char* kSnapshotsHoldNoTrails = "a snapshot holds no trails; a recording does, from its start";

/// Returns the notices that the window shows when it opens a source.
Names noticesOf(const Source& source);

/// Tracks the open source, and applies edits of its scene file or rule file to the session.
class OpenedSource {
public:
    /// Shows the source's notices in the window only, since the terminal has already printed them.
    OpenedSource(Session& session, MessageLog& messages);

    /// Call this whenever the session may have switched to another source.
    void follow();
    /// Call this after saving the scene to `file`, which then becomes the source.
    void noteSaved(const Path& file, const Scene& scene);
    void reloadIfEdited();
    /// Protects `file` from being overwritten by an output.
    void noteRead(const Path& file) { filesRead_.insert(file); }

    [[nodiscard]] bool watchesRule() const { return !ruleWatcher_.file().empty(); }
    [[nodiscard]] OutputGuard guard() const;
    /// Returns the error in the edited file, until it is fixed.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    void watch();
    void reloadScene();
    void reloadRule();

    Session& session_;
    MessageLog& messages_;
    SharedSource source_;
    std::set<Path> filesRead_;
    EditWatcher sceneWatcher_;
    EditWatcher ruleWatcher_;
    std::string error_;
};

}  // namespace murmur
