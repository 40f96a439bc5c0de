#pragma once

// A job is long work that a subcommand runs to completion, or that the window advances a little each frame.

#include "base/output_file.h"
#include "export/plot_plan.h"
#include "jobs/step_time.h"
#include "recording/playback.h"
#include "source/source.h"

namespace murmur {

struct JobSetup {
    const Source& source;
    std::unique_ptr<Backend> backend;
    std::uint64_t steps = 0;
    OutputGuard guard;
    RunContext context{};
};

/// Plays a source for some steps, and writes files on the way.
class Job : NonCopyable {
public:
    explicit Job(JobSetup& setup);
    virtual ~Job() = default;

    /// Takes one step. It must not be called once done() is true.
    void advance();
    /// Closes every file that it can, with the data so far. It may be called after advance() has thrown.
    void finish(const Notify& notify) { close({!isWhole(), notify}); }

    [[nodiscard]] bool done() const { return stepsDone() >= steps_; }
    /// Returns whether the job is done and no step failed.
    [[nodiscard]] bool isWhole() const { return done() && !failed_; }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    [[nodiscard]] std::uint64_t stepsDone() const { return playback_.place().tick; }
    [[nodiscard]] Simulation& simulation() const { return *simulation_; }
    [[nodiscard]] const Playback& playback() const { return playback_; }
    /// Returns the mean time of a step, excluding the time spent writing files.
    [[nodiscard]] double millisecondsPerStep() const { return time_.milliseconds(); }

protected:
    virtual void stepAndWrite() = 0;
    virtual void close(const Closing& closing) = 0;
    /// Takes a step, and waits for the backend if `waits` is set or it is the first or last step.
    void step(bool waits);

private:
    std::unique_ptr<Simulation> simulation_;
    Playback playback_;
    std::uint64_t steps_;
    StepTime time_;
    bool failed_ = false;
};

struct ExportPlan {
    Path data;  ///< Any of the paths may be empty.
    Path statistics;
    Path snapshot;
    std::optional<std::uint64_t> every;
    std::optional<Scope> structure{};  ///< If set, the statistics include structure, over this scope.
    PlotPlan plot{};
    Path cells{};
    /// These two are for a USD stage.
    std::optional<double> framesPerSecond{};
    std::array<int, 2> pictureSize{1280, 720};
};

/// Throws InputError for a bad path before any step is taken.
std::unique_ptr<Job> makeExportJob(JobSetup setup, const ExportPlan& plan);

}  // namespace murmur
