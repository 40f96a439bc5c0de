#pragma once

#include "app/app.h"
#include "app/message_log.h"
#include "check/live_check.h"
#include "gl/driver.h"
#include "render/renderer.h"
#include "session/backends.h"
#include "session/step_clock.h"
#include "session/trail_history.h"

namespace murmur {

constexpr const char* kSnapshotsHoldNoTrails = "a snapshot holds no trails; a recording does, from its start";

/// The run that the window shows: it opens, steps and draws it. Panels and tools act through this, and
/// what they get wrong becomes a message while the flock flies on.
class Studio {
public:
    Studio(const Source& source, const AppOptions& options);

    /// Takes the steps that are due after this long, and aims the camera for a picture of this size.
    void advance(double seconds, glm::ivec2 pixels);
    void draw();

    /// False, with a message, if `work` throws.
    template <class Work>
    bool attempt(const Work& work) {
        try {
            work();
            return true;
        } catch (const std::runtime_error& error) {
            messages.say(error.what(), true);
        } catch (const std::bad_alloc&) {
            messages.say("there is not enough memory for that", true);
        }
        return false;
    }
    bool submit(const Command& command) {
        return attempt([&] { session.submit(command); });
    }
    /// A scene's name, or a file: a scene, a .flock file, a heightmap, a start CSV or a mesh.
    void open(const std::string& name);
    /// Reads the file for a File key, and sets it. Throws InputError.
    void attach(const Parameter& parameter, const Path& path);
    void stepOnce();
    void restart();
    void reseed();
    void switchBackend(std::string_view name);
    void startCheck();

    [[nodiscard]] const Scene& scene() const { return session.scene(); }
    [[nodiscard]] Simulation& simulation() const { return session.simulation(); }
    /// As it was opened: what a reset goes back to.
    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] double blend() const { return blend_; }
    [[nodiscard]] const TrailHistory& trailHistory() const { return trailHistory_; }
    /// One that knows every file that the window has read.
    [[nodiscard]] OutputGuard guard() const;
    /// Puts notices in the window.
    Notify notifier() {
        return [this](const std::string& text) { messages.say(text); };
    }
    /// Another of the kind that steps the flock now.
    std::unique_ptr<Backend> anotherBackend() { return backends_.make(simulation().backend().name()); }
    [[nodiscard]] const LiveCheck* check() const { return check_.get(); }
    [[nodiscard]] double millisecondsPerStep() const { return millisecondsPerStep_; }
    /// What is wrong with an edited scene file or shader, until it is put right.
    [[nodiscard]] const std::string& editError() const {
        return sceneError_.empty() ? shaders.lastError : sceneError_;
    }

    const gl::Driver driver = gl::queryDriver();
    MessageLog messages;
    gl::ShaderLibrary shaders;

private:
    BackendChooser backends_;

public:
    Session session;
    bool paused = false;
    std::optional<LiveCheck::Verdict> verdict;

private:
    void openFile(const Path& path);
    void adopt(Source source);
    void takeDueSteps(double seconds);
    bool step();
    void followEdits();

    Source source_;
    std::set<Path> filesRead_;
    Overrides overrides_;
    std::filesystem::file_time_type sceneTime_;
    std::string sceneError_;
    Stopwatch sinceLookedForEdits_;

    StepClock clock_;
    double blend_ = 1;
    double millisecondsPerStep_ = 0;
    std::unique_ptr<LiveCheck> check_;

    Renderer renderer_;
    CameraRig rig_;
    Camera camera_;
    TrailCanvas trails_;
    TrailHistory trailHistory_;
};

}  // namespace murmur
