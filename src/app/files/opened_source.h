#pragma once

#include <set>

#include "app/editor/message_log.h"
#include "app/files/edit_watcher.h"
#include "session/session.h"

namespace murmur {

constexpr const char* kSnapshotsHoldNoTrails = "a snapshot holds no trails; a recording does, from its start";

/// What the window says when it opens a source.
Names noticesOf(const Source& source);

/// What the window has open. It carries each edit of a scene file, or of its rule, into the session.
class OpenedSource {
public:
    /// The terminal has had the notices of the session's source.
    OpenedSource(Session& session, MessageLog& messages);

    /// Call when the session may have gone on to another source.
    void follow();
    /// The scene has been written to this file, which stands for the source from now on.
    void noteSaved(const Path& file, const Scene& scene);
    void reloadIfEdited();
    /// No output may replace it from now on.
    void noteRead(const Path& file) { filesRead_.insert(file); }

    [[nodiscard]] bool watchesRule() const { return !ruleWatcher_.file().empty(); }
    [[nodiscard]] OutputGuard guard() const;
    /// What is wrong with the edited file, until it is put right.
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
