#pragma once

#include <set>

#include "app/edit_watcher.h"
#include "app/message_log.h"
#include "session/session.h"

namespace murmur {

constexpr const char* kSnapshotsHoldNoTrails = "a snapshot holds no trails; a recording does, from its start";

/// What the window has open. It carries each edit of a scene file, or of its rule, into the session.
class OpenedSource {
public:
    /// The session has started from `source`, and the terminal has had its notices.
    OpenedSource(Session& session, MessageLog& messages, const Source& source, Overrides overrides);

    /// Throws InputError, and then nothing has changed.
    void open(const std::string& name);
    void reloadIfEdited();
    /// No output may replace it from now on.
    void noteRead(const Path& file) { filesRead_.insert(file); }

    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] bool watchesRule() const { return !ruleWatcher_.file().empty(); }
    [[nodiscard]] OutputGuard guard() const;
    /// What is wrong with the edited file, until it is put right.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    void adopt(Source source);
    void reloadScene();
    void reloadRule();

    Session& session_;
    MessageLog& messages_;
    Source source_;
    Overrides overrides_;
    std::set<Path> filesRead_;
    EditWatcher sceneWatcher_;
    EditWatcher ruleWatcher_;
    std::string error_;
};

}  // namespace murmur
