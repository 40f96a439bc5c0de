#pragma once

#include "app/editor/message_log.h"
#include "session/edit_history.h"
#include "show/show_runner.h"

namespace murmur {

/// Carries the user's edits into a session, and keeps them for undo. An edit that is refused becomes a
/// message, and the flock flies on.
class Editor {
public:
    Editor(Session& edited, MessageLog& log, ShowRunner& showRunner)
        : session(edited), messages(log), history(edited), showRunner_(showRunner) {}

    /// If `work` throws, this shows the error and returns false.
    template <class Work>
    bool attempt(const Work& work) {
        return murmur::attempt([&](const std::string& text) { messages.say(text, true); }, work);
    }
    /// This is for an edit, which can be undone.
    bool submit(const Command& command);
    /// This is for a move of the camera or the pointer, which cannot.
    void perform(const Command& command);
    void undo();
    void redo();
    void surprise();
    /// Replaces the track of that key, or removes it if the new one has no points.
    void setTrack(const Track& track);
    /// Gives the key a point at the present step, with the value that it has now.
    void addPoint(const std::string& path);
    void scrubTo(std::uint64_t step);
    void restart();
    void reseed();

    [[nodiscard]] const Scene& scene() const { return session.scene(); }
    [[nodiscard]] Simulation& simulation() const { return session.simulation(); }
    /// The scene as it was opened, which a reset goes back to.
    [[nodiscard]] const Source& source() const { return *session.source(); }
    [[nodiscard]] const Notify& notify() const { return simulation().context().notify; }

    Session& session;
    MessageLog& messages;
    EditHistory history;

private:
    void retrace(const std::string& edit, const char* verb, const char* didIt,
                 const std::function<void()>& move);
    /// The next step would undo such an edit.
    void pauseIfTracked(const Command& command);

    ShowRunner& showRunner_;
};

}  // namespace murmur
