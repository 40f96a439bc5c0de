#pragma once

#include "recording/recorder.h"
#include "session/links.h"
#include "session/scene_blend.h"
#include "session/step_clock.h"
#include "session/timeline.h"
#include "source/source.h"

namespace murmur {

/// A simulation that runs in real time: live, as a replay, or as a guest. All commands and steps go through
/// here, so that no recorder or guest misses one.
class Session {
public:
    Session(const Source& source, std::unique_ptr<Backend> backend, const RunContext& context);

    /// Changes to another source. Over some `seconds`, it blends into a scene that the flock can fly on in,
    /// and otherwise goes through black. `edited` takes the place of the source's own scene. Throws
    /// InputError.
    void open(const SharedSource& source, double seconds = 0,
              const std::optional<Scene>& edited = std::nullopt);
    /// Throws InputError if open() would refuse it, as things are.
    void requireMayOpen(const Source& source) const;
    /// Jumps to the end of a change that takes time, if there is one.
    void finishChange();
    /// Back to the first step, with the present values of all that no track or event sets.
    void restart();
    /// Throws InputError in a replay.
    void startHosting(std::unique_ptr<HostLink> host);
    void join(std::unique_ptr<GuestLink> guest) { mode_ = std::move(guest); }
    void startRecording(const OutputPath& path);
    /// Gives the finished file, if there was a recording.
    std::optional<Path> stopRecording();
    /// Leaves a replay, and carries on live from where it stands.
    void takeOver();
    /// Finishes the recording and tells the guests, as far as it can; also after a failure.
    void close();

    /// Throws InputError if it is not allowed.
    void submit(const Command& command);
    /// Goes to a step of a live scene with tracks, as a film of it would have that step; advance() covers the
    /// distance.
    void scrubTo(std::uint64_t step);
    /// The step that is being scrubbed to, or else the present one.
    [[nodiscard]] std::uint64_t targetStep() const;
    /// How many are left of a scrub or a jump in a replay.
    [[nodiscard]] std::uint64_t stepsToSeek();
    /// Pauses, and gives up any scrubbing.
    void halt();
    /// Call often, even when paused. It hears the network, and calls `takeStep` for each step that is due
    /// after this long. That calls step() if there is time, and returns false to drop the steps that are
    /// left.
    void advance(double seconds, const std::function<bool()>& takeStep);
    /// False if there is no step to take yet, or any more.
    bool step();
    /// How far drawing should be from the previous state, 0, to the present one, 1.
    [[nodiscard]] double blend() const { return blend_; }

    [[nodiscard]] Simulation& simulation() const { return *simulation_; }
    [[nodiscard]] const Scene& scene() const { return simulation_->scene(); }
    /// The scene with every command that it has been given, but without what its tracks and events have done.
    [[nodiscard]] Scene authored() const;
    /// For an undo, whose command may bring back what an event had done.
    void setAuthored(Scene scene) { authored_ = std::move(scene); }
    /// The same as a file should hold it, without what the pointer has done.
    [[nodiscard]] Scene sceneToSave() const;
    /// As it was opened.
    [[nodiscard]] const SharedSource& source() const { return source_; }
    [[nodiscard]] bool isChanging() const { return change_.has_value(); }
    /// From 0 to 1, in the middle of a change through black.
    [[nodiscard]] double darkness() const;
    /// How many steps it has taken, through all restarts and scenes.
    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
    /// Whether a write error has ended a recording early.
    [[nodiscard]] bool lostRecording() const { return lostRecording_; }
    /// Each is null unless it is there.
    [[nodiscard]] const Recorder* recorder() const {
        return live() != nullptr ? live()->recorder.get() : nullptr;
    }
    [[nodiscard]] const HostLink* host() const { return live() != nullptr ? live()->host.get() : nullptr; }
    [[nodiscard]] Timeline* timeline() { return std::get_if<Timeline>(&mode_); }
    [[nodiscard]] const GuestLink* guest() const {
        const auto* link = std::get_if<Guest>(&mode_);
        return link != nullptr ? link->get() : nullptr;
    }

    /// Called by open(), while the scene that is being left is still there.
    std::function<void()> beforeOpening = [] {};
    /// Set by each edit that a guest or a remote control makes, for whoever keeps edits to clear.
    bool hasRemoteEdits = false;
    bool paused = false;  ///< A guest is never paused.

private:
    using Guest = std::unique_ptr<GuestLink>;

    struct Live {
        std::unique_ptr<Recorder> recorder;
        std::unique_ptr<HostLink> host;
        /// Only while the run is as its scene directs it, with no hand in it since its start.
        std::optional<Bookmarks> bookmarks;
        std::optional<std::uint64_t> target;
    };

    /// From one source to another, over a time.
    struct Change {
        double seconds = 0;
        double done = 0;  ///< A fraction.
        std::optional<SceneBlend> blend;
        /// Without a blend, what is to be cut to, until that is done.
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
    Scene authored_;  ///< Kept up while the session is live.
    std::optional<Change> change_;
    std::uint64_t ticks_ = 0;
    StepClock clock_;
    double blend_ = 1;
    bool lostRecording_ = false;
};

}  // namespace murmur
