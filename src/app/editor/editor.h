#pragma once

#include "app/editor/message_log.h"
#include "session/edit_history.h"
#include "show/show_runner.h"

namespace murmur {

/// Applies the user's edits to a session and records them for undo. A rejected edit is shown as a message,
/// and the simulation keeps running.
class Editor {
public:
    Editor(Session& edited, MessageLog& log, ShowRunner& showRunner)
        : session(edited), messages(log), history(edited), showRunner_(showRunner) {}

    /// If `work` throws, this shows the error and returns false.
    template <class Work>
    bool attempt(const Work& work) {
        return murmur::attempt([&](const std::string& text) { messages.say(text, true); }, work);
    }
    /// Applies an edit that can be undone. Returns false if it is rejected.
    bool submit(const Command& command);
    /// Applies a command without recording it for undo, such as a camera or pointer move.
    void perform(const Command& command);
    void undo();
    void redo();
    void surprise();
    /// Replaces the track for the same key, or removes it if `track` has no points.
    void setTrack(const Track& track);
    /// Adds a point to the key's track, with the current step and value.
    void addPoint(const std::string& path);
    void restart();
    void reseed();

    [[nodiscard]] const Scene& scene() const { return session.scene(); }
    [[nodiscard]] Simulation& simulation() const { return session.simulation(); }
    /// Returns the scene as it was opened, which supplies the values for a reset.
    [[nodiscard]] const Source& source() const { return *session.source(); }
    [[nodiscard]] const Notify& notify() const { return simulation().context().notify; }

    Session& session;
    MessageLog& messages;
    EditHistory history;

private:
    void moveInHistory(const std::string& edit, const char* verb, const char* pastVerb,
                       const std::function<void()>& move);
    /// Pauses if the command sets a key that has a track, since the next step would overwrite the value.
    void pauseIfTracked(const Command& command);

    ShowRunner& showRunner_;
};

}  // namespace murmur
