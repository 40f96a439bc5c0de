#pragma once

#include "base/messages.h"
#include "base/parallel.h"
#include "measure/statistics.h"
#include "measure/structure.h"
#include "sim/commands.h"
#include "sim/flock_state.h"
#include "sim/population.h"

namespace murmur {

/// Holds a run at one moment, with everything needed to continue it on any backend.
struct Snapshot {
    Scene scene;
    std::uint64_t step = 0;
    Flock flock;
    /// These are the poses during the last step, since a wall pushes boids by how far it has moved.
    std::vector<ObstaclePose> obstaclePoses{};
};

/// Holds every statistic of a flock at one moment.
struct Survey {
    Statistics statistics;
    Structure structure;
};

/// Holds a scene and the state of a run of it. The state changes only by steps and commands.
class Simulation {
public:
    /// Callbacks that see every change to a run, whoever makes it.
    struct Observer {
        /// This is called after a command, but not after an event.
        std::function<void(const Command&)> applied = [](const Command&) {};
        /// This is called before a step, once its events have been applied.
        std::function<void()> stepping = [] {};
    };

    Simulation(const Scene& scene, std::unique_ptr<Backend> backend, RunContext context = {});
    Simulation(const Snapshot& snapshot, std::unique_ptr<Backend> backend, RunContext context = {});
    /// The observer is called for as long as the result lives.
    [[nodiscard]] std::shared_ptr<const Observer> observe(Observer observer);

    /// Applies the due events and the tracks, and then steps. It may return before the GPU finishes.
    void step();
    /// If one of these three throws, the run is as it was.
    void apply(const Command& command);
    void restore(const Snapshot& snapshot);
    void switchBackend(std::unique_ptr<Backend> backend);
    /// Restores a snapshot on another backend, without reading from the present one.
    void restoreOn(std::unique_ptr<Backend> backend, const Snapshot& snapshot);

    [[nodiscard]] const Scene& scene() const { return prepared_.scene; }
    /// Returns the scene with its visual tracks evaluated at `blend` of the way through the last step. A key
    /// that a command has set since that step keeps its value.
    [[nodiscard]] Scene sceneToDraw(double blend) const;
    /// Evaluates one key's track in the same way. Returns nothing unless a track decides the key.
    [[nodiscard]] std::optional<Value> trackedValue(std::string_view path, double blend) const;
    [[nodiscard]] std::uint64_t stepCount() const { return step_; }
    [[nodiscard]] const RunContext& context() const { return context_; }
    /// With births or deaths, count() waits for the backend, and recentCount() may be a few steps out of
    /// date.
    [[nodiscard]] std::uint32_t count() const { return state_.census(true).count; }
    [[nodiscard]] std::uint32_t recentCount() const { return state_.census(false).count; }
    /// Returns false only if no boid has this id. With births or deaths, only a probe can tell.
    bool mayHave(std::uint32_t id) { return scene().hasLife() || roster().indexOf(id); }
    /// These are as in FlockState.
    const Flock& roster() { return state_.roster(); }
    [[nodiscard]] Backend& backend() const { return state_.backend(); }
    [[nodiscard]] bool isOnHost() const { return state_.isOnHost(); }
    Backend& loadedBackend() { return state_.loadedBackend(); }
    /// Returns false if the backend differs from the CPU, or if one that did has stepped this run.
    [[nodiscard]] bool exact() const { return stepsWereExact_ && backend().exact(); }
    /// Returns whether any step so far has sampled a crowd. It waits for the backend.
    bool hasSampled() { return state_.hasSampled(); }
    /// Returns whether any birth has been refused, and gives the notice if it is due. It waits for the
    /// backend.
    bool wasFull() { return tellOfRefusals(state_.census(true)); }
    /// Returns the inputs of the next step.
    const StepInputs& inputs();
    /// If the model does not need the terrain, it is built on first use.
    const std::shared_ptr<const Terrain>& terrain();
    [[nodiscard]] const std::shared_ptr<const ObstacleField>& field() const { return prepared_.inputs.field; }
    [[nodiscard]] const std::shared_ptr<const ShapeField>& shape() const { return prepared_.inputs.shape; }

    /// Returns whether the run is exactly as its scene starts it. It waits for the backend.
    bool isAtStart();

    /// These wait for the backend, and all but the statistics read the whole flock. The flock stays valid
    /// until the next step or command.
    const Flock& flock() { return state_.flock(); }
    std::uint64_t hash() { return state_.hash(); }
    Snapshot snapshot() { return {scene(), step_, flock(), obstaclePoses_}; }
    Statistics statistics() { return futureStatistics().wait(); }
    /// Without a scope, the structure is not measured. The largest group's scope covers statistics too.
    Survey survey(std::optional<Scope> scope);

    /// These do not wait; see Backend. A probe throws InputError unless mayHave(id).
    Future<Statistics> futureStatistics();
    Future<std::uint64_t> futureHash();
    Future<Snapshot> futureSnapshot();
    Future<Probe> probe(std::uint32_t id, std::optional<double> reach = std::nullopt);

    /// These counters rise when the flock changes, when the scene does, and when the run restarts.
    [[nodiscard]] std::uint64_t flockVersion() const { return state_.version(); }
    [[nodiscard]] std::uint64_t sceneVersion() const { return sceneVersion_; }
    [[nodiscard]] std::uint64_t runVersion() const { return runVersion_; }

private:
    /// A scene with what is derived from it.
    struct Prepared {
        Scene scene;
        std::shared_ptr<const Terrain> terrain;
        StepInputs inputs;
    };

    Prepared prepare(Scene scene);
    void changeBackendIfNeeded(const Scene& scene, const StepInputs& inputs);
    void adopt(Prepared prepared);
    void recount(Scene& after, const Command& command);
    void carryOut(const Command& command);
    void applyDueEvents();
    void followTracks();
    template <class Work>
    auto onThreads(const Work& work);
    void restart(Scene scene);
    void beginRun(Prepared next, std::uint64_t step, std::vector<ObstaclePose> obstaclePoses);
    void changeBoids(const Command& command, const Prepared& next);
    void followScene(const Command& command, const Prepared& next, Population& population);
    bool tellOfRefusals(const Census& census);

    RunContext context_;
    ThreadPool threads_;
    FlockState state_;
    std::vector<std::weak_ptr<const Observer>> observers_;
    Prepared prepared_;
    /// The paths of tracks whose keys commands have set since the last step.
    std::set<std::string> overriddenTracks_;
    std::uint64_t step_ = 0;
    std::vector<ObstaclePose> obstaclePoses_;  ///< As in a Snapshot.
    bool stepsWereExact_ = true;
    std::uint32_t toldRefusals_ = 0;
    std::uint64_t sceneVersion_ = 0;
    std::uint64_t runVersion_ = 0;
};

}  // namespace murmur
