#pragma once

#include <mutex>

#include "api/graphics_thread.h"
#include "api/notice_queue.h"
#include "backends/backend_chooser.h"
#include "jobs/trail_history.h"
#include "recording/playback.h"

namespace murmur {

/// Returns how many threads to use for an options struct's `threads`, in which 0 means one for each core.
int threadsUpTo(std::uint32_t most);

/// A run that another program drives. Whatever throws leaves it as it was.
class OpenFlock : NonCopyable {
public:
    struct Options {
        std::string backend = "cpu";
        std::uint32_t threads = 0;  ///< 0 is one a core.
        bool keepsTrails = false;
    };

    /// A snapshot, and where it stands in the recording that is playing, if one is.
    struct Moment {
        Snapshot snapshot;
        std::shared_ptr<const Recording> recording;
        Playback::Place place;

        /// Returns a .flock file that continues as this run would.
        [[nodiscard]] std::string encoded() const;
    };

    OpenFlock(const Options& options, const std::function<Source()>& load);
    ~OpenFlock();

    /// These three may be called from any thread; the rest only from within use().
    void use(const std::function<void()>& work);
    /// Reads something that needs no backend.
    template <class Look>
    auto peek(const Look& look) const {
        const std::scoped_lock lock(guard_);
        return look(std::as_const(*run_->simulation));
    }
    void draw(int width, int height, std::uint8_t* pixels);

    [[nodiscard]] Simulation& simulation() const { return *run_->simulation; }
    [[nodiscard]] const Scene& scene() const { return simulation().scene(); }
    [[nodiscard]] const Notify& notify() const { return context_.notify; }

    /// Gives notices about a change that has been made. Lacking the memory for one must not fail the call.
    template <class Work>
    static void advise(const Work& work) {
        try {
            work();
        } catch (const std::bad_alloc&) {
            return;
        }
    }

    void step(std::uint64_t steps);
    /// Changes the scene. A flock that is still at its start restarts with the change.
    void edit(const Command& command);
    /// Throws InputError if an event that is still to come would fail after this command.
    void checkEventsAfter(const Command& command) const;
    void spawn(const Spawn& spawn);
    /// Completes new boids from the species and positions in `states`, and its velocities if it has them.
    [[nodiscard]] Flock started(Flock states, bool hasVelocities) const;
    /// Applies a command that adds, removes or writes boids.
    void changeBoids(const Command& command);
    /// This does nothing if the boids are unchanged.
    void write(Flock boids);

    [[nodiscard]] Moment moment() const;
    void restore(const Moment& moment);
    void save(const Path& path) const;

    double statistic(std::string_view name);
    /// The result is valid until the next call.
    std::span<const std::uint32_t> neighbors(const Point& point, double radius);
    std::optional<std::string> nextNotice();

private:
    /// Everything that may hold OpenGL objects, which must be destroyed on the graphics thread.
    struct Run {
        device::ShaderLibrary shaders;
        std::optional<BackendChooser> backends;
        std::unique_ptr<Simulation> simulation;
        std::optional<TrailHistory> trails;
        std::shared_ptr<const Recording> recording;
        std::optional<Playback> playback;
    };

    void start(const Options& options, const Source& source);
    void runOnThreads(const std::function<void()>& work, bool needsGraphics);
    [[nodiscard]] bool isPlaying() const { return run_->playback->isPlaying(); }
    void play(std::shared_ptr<const Recording> recording, Playback::Place place);
    void stopPlaying();
    [[nodiscard]] bool mayFailPartWay(std::uint64_t steps) const;

    mutable std::mutex guard_;
    platform::ProcessMark process_;
    ThreadPool threads_;
    NoticeQueue notices_;
    RunContext context_;
    OutputGuard outputs_;
    std::shared_ptr<GraphicsThread> graphics_;
    bool usesGpu_ = false;
    std::unique_ptr<Run> run_;

    Statistics statistics_;
    std::optional<std::pair<std::uint64_t, std::uint64_t>> statisticsVersion_;
    Structure structure_;
    std::optional<std::pair<std::uint64_t, std::uint64_t>> structureVersion_;
    std::vector<std::uint32_t> neighbors_;
    bool hasToldOfSampling_ = false;
};

constexpr const char* kSettingOrigin = "--set";

/// Sets a key from text, as --set does, or from numbers.
void setKey(OpenFlock& flock, std::string_view key, std::string_view text);
void setKey(OpenFlock& flock, std::string_view key, std::span<const double> numbers);

/// Returns a key's value as TOML.
std::string textOfKey(OpenFlock& flock, std::string_view key);
/// Throws InputError unless it is a number, a flag or a vector.
std::vector<double> numbersOfKey(OpenFlock& flock, std::string_view key);

}  // namespace murmur
