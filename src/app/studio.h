#pragma once

#include "app/app.h"
#include "app/files/file_request.h"
#include "app/files/opened_source.h"
#include "app/files/unsaved_edits.h"
#include "backends/backend_chooser.h"
#include "backends/live_check.h"
#include "jobs/trail_history.h"

namespace murmur {

/// What the window's panels and tools act on. What they get wrong becomes a message while the flock flies on.
class Studio {
public:
    Studio(const Source& source, const AppOptions& options);

    /// Takes the steps that are due after this long, and aims the camera.
    void advance(double seconds);

    /// False, with a message, if `work` throws.
    template <class Work>
    bool attempt(const Work& work) {
        return murmur::attempt([&](const std::string& text) { messages.say(text, true); }, work);
    }
    /// For work in the user's folder, whose failure is told once and stops nothing.
    bool attemptKeeping(const std::function<void()>& work);
    /// An edit, which can be undone.
    bool submit(const Command& command);
    /// A move of the camera or the pointer, which is not one.
    void perform(const Command& command);
    void undo();
    void redo();
    void surprise();
    /// Replaces the track of that key, or with no points, removes it.
    void setTrack(const Track& track);
    /// Gives the key a point at the present step, with the value that it has now.
    void addPoint(const std::string& path);
    void scrubTo(std::uint64_t step);
    /// A scene's name, or a file: a scene, a playlist, a rule, a .flock file, a heightmap, a start CSV or a
    /// mesh. These two throw InputError.
    void open(const std::string& name, double blendSeconds = 0);
    void restore(const UnsavedEdits::Kept& kept, double blendSeconds = 0);
    void browseToOpen();
    /// The scene has been written to this file.
    void noteSaved(const Path& file, const Scene& saved);
    void noteRecent(const Path& file);
    /// Call before the scene is left. Returns whether there were unsaved edits, and they were kept.
    bool keepEdits();
    /// Reads the file for a File key, and sets it. Throws InputError.
    void attach(const Parameter& parameter, const Path& path);
    /// After a file has been read for that key: it keeps outputs off it, and gives its notices.
    void noteRead(const Parameter& parameter, const Path& path);
    /// Writes the scene's rule to a new file, whose edits the flock then follows.
    void moveRuleToFile();
    void stepOnce();
    void restart();
    void reseed();
    void switchBackend(std::string_view name);
    /// As the user chose, for a copy of the run.
    std::unique_ptr<Backend> anotherBackend();
    void startCheck();

    [[nodiscard]] const Scene& scene() const { return session.scene(); }
    [[nodiscard]] Simulation& simulation() const { return session.simulation(); }
    [[nodiscard]] const Camera& camera() const { return viewport.camera(); }
    /// As it was opened: what a reset goes back to.
    [[nodiscard]] const Source& source() const { return *session.source(); }
    /// One that knows every file that the window has read.
    [[nodiscard]] OutputGuard guard() const;
    [[nodiscard]] bool watchesRule() const { return opened_.watchesRule(); }
    [[nodiscard]] const LiveCheck* check() const { return check_.get(); }
    [[nodiscard]] double millisecondsPerStep() const { return millisecondsPerStep_; }
    /// What is wrong with an edited scene file, rule or shader, until it is put right.
    [[nodiscard]] const std::string& editError() const {
        return opened_.error().empty() ? shaders.lastError : opened_.error();
    }

    const gl::Driver driver = gl::queryDriver();
    MessageLog messages;
    gl::ShaderLibrary shaders;
    BackendChooser backends;
    Session session;
    Viewport viewport;
    TrailHistory trailHistory;
    EditHistory history;
    UnsavedEdits unsaved;
    ShowRunner showRunner;
    std::vector<Path> recentFiles;
    /// For the window to take up.
    std::optional<FileRequest> fileRequest;
    std::optional<LiveCheck::Verdict> verdict;

private:
    void openFile(const Path& path);
    void noteRemoteEdits();
    void retrace(const std::string& edit, const char* verb, const char* didIt,
                 const std::function<void()>& move);
    void openPlaylist(const Path& path);
    void changeTo(const SharedSource& source, double blendSeconds);
    /// The next step would undo such an edit.
    void pauseIfTracked(const Command& command);
    bool step();
    void advanceCheck();

    OpenedSource opened_;
    Stopwatch sinceLookForEdits_;
    std::string backendChoice_;
    double millisecondsPerStep_ = 0;
    std::unique_ptr<LiveCheck> check_;
    bool keepingHasFailed_ = false;
};

}  // namespace murmur
