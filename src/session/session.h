#pragma once

#include "recording/recorder.h"
#include "session/links.h"
#include "session/scene_blend.h"
#include "session/step_clock.h"
#include "session/timeline.h"
#include "source/source.h"

namespace murmur {

/// Runs a simulation in real time: live, as a replay, or as a guest. All commands and steps go through it, so
/// that no recorder or guest misses one.
class Session {
public:
    Session(const Source& source, std::unique_ptr<Backend> backend, const RunContext& context);

    /// Opens another source. If `seconds` is positive, it blends into the new scene where that is possible,
    /// and otherwise fades through black. `edited` replaces the source's own scene. Throws InputError.
    void open(const SharedSource& source, double seconds = 0,
              const std::optional<Scene>& edited = std::nullopt);
    /// Throws InputError if open() would refuse this source now.
    void requireMayOpen(const Source& source) const;
    /// Jumps to the end of the blend or fade in progress, if there is one.
    void finishChange();
    /// Goes back to the first step, keeping the current values of all keys that no track or event sets.
    void restart();
    /// Throws InputError in a replay.
    void startHosting(std::unique_ptr<HostLink> host);
    void join(std::unique_ptr<GuestLink> guest) { mode_ = std::move(guest); }
    void startRecording(const OutputPath& path);
    /// Returns the finished file, if there was a recording.
    std::optional<Path> stopRecording();
    /// Leaves a replay, and continues live from its current state.
    void takeOver();
    /// Finishes the recording and tells the guests, as far as it can. It is safe to call after a failure.
    void close();

    /// Throws InputError if the command is not allowed.
    void submit(const Command& command);
    /// Seeks to a step of a live scene with tracks, giving the state that a rendered video would have there.
    /// Later calls to advance() take the steps.
    void scrubTo(std::uint64_t step);
    /// Returns the step that is being scrubbed to, or else the current step.
    [[nodiscard]] std::uint64_t targetStep() const;
    /// Returns how many steps remain of a scrub, or of a seek in a replay.
    [[nodiscard]] std::uint64_t stepsToSeek();
    /// Pauses, and cancels any scrubbing.
    void halt();
    /// Call this often, even when paused. It polls the network, and calls `takeStep` for each step that is
    /// due after `seconds`. `takeStep` calls step() if there is time, and returns false to drop the rest.
    void advance(double seconds, const std::function<bool()>& takeStep);
    /// Returns false if the next step is not available yet, or the run has ended.
    bool step();
    /// Returns the interpolation factor for drawing, from 0 (the previous state) to 1 (the current one).
    [[nodiscard]] double blend() const { return blend_; }

    [[nodiscard]] Simulation& simulation() const { return *simulation_; }
    [[nodiscard]] const Scene& scene() const { return simulation_->scene(); }
    /// Returns the scene with every command applied, but without the changes made by its tracks and events.
    [[nodiscard]] Scene authored() const;
    /// An undo needs this, because its command may restore a change that an event made.
    void setAuthored(Scene scene) { authored_ = std::move(scene); }
    /// Returns authored() without the changes made by the pointer.
    [[nodiscard]] Scene sceneToSave() const;
    /// Returns the source as it was opened.
    [[nodiscard]] const SharedSource& source() const { return source_; }
    [[nodiscard]] bool isChanging() const { return change_.has_value(); }
    /// Returns 0 normally, rising to 1 in the middle of a fade through black.
    [[nodiscard]] double darkness() const;
    /// Counts the steps taken, across all restarts and scenes.
    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
    /// Returns whether a write error has ended a recording early.
    [[nodiscard]] bool lostRecording() const { return lostRecording_; }
    /// Each of these four returns null if the session has no such part.
    [[nodiscard]] const Recorder* recorder() const {
        return live() != nullptr ? live()->recorder.get() : nullptr;
    }
    [[nodiscard]] const HostLink* host() const { return live() != nullptr ? live()->host.get() : nullptr; }
    [[nodiscard]] Timeline* timeline() { return std::get_if<Timeline>(&mode_); }
    [[nodiscard]] const GuestLink* guest() const {
        const auto* link = std::get_if<Guest>(&mode_);
        return link != nullptr ? link->get() : nullptr;
    }

    /// open() calls this while the previous scene is still loaded.
    std::function<void()> beforeOpening = [] {};
    /// Each edit by a guest or a remote control sets this. The code that keeps unsaved edits clears it.
    bool hasRemoteEdits = false;
    bool paused = false;  ///< A guest is never paused.

private:
    using Guest = std::unique_ptr<GuestLink>;

    struct Live {
        std::unique_ptr<Recorder> recorder;
        std::unique_ptr<HostLink> host;
        /// These exist only while the run follows its scene, with no edit since it started.
        std::optional<Bookmarks> bookmarks;
        std::optional<std::uint64_t> target;
    };

    /// A blend or a fade from one source to another.
    struct Change {
        double seconds = 0;
        double done = 0;  ///< From 0 to 1.
        std::optional<SceneBlend> blend;
        /// In a fade, this holds the source to cut to, until the cut is made.
        SharedSource source;
        std::optional<Scene> edited;
        double owedSeconds = 0;
    };

    void cutTo(const SharedSource& source, const std::optional<Scene>& edited);
    void advanceChange(double seconds);
    void followChange(double seconds, bool willShow);
    [[nodiscard]] const Live* live() const { return std::get_if<Live>(&mode_); }
    void poll();
    void carryOut(Live& live, const Command& command);
    void followInAuthored(const Command& command, const Scene& before);
    void record(Live& live, const std::function<void(Recorder&)>& work);

    std::unique_ptr<Simulation> simulation_;
    std::variant<Live, Timeline, Guest> mode_;
    SharedSource source_;
    Scene authored_;  ///< Kept up to date while the session is live.
    std::optional<Change> change_;
    std::uint64_t ticks_ = 0;
    StepClock clock_;
    double blend_ = 1;
    bool lostRecording_ = false;
};

}  // namespace murmur
