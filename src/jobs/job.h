#pragma once

// Long work that a command runs to its end, and the window a little in each frame.

#include "base/output_file.h"
#include "export/plot_plan.h"
#include "jobs/step_time.h"
#include "recording/playback.h"
#include "source/source.h"

namespace murmur {

/// What every job starts from.
struct JobSetup {
    const Source& source;
    std::unique_ptr<Backend> backend;
    std::uint64_t steps = 0;
    OutputGuard guard;
    RunContext context{};
};

/// Plays a source for some steps, and writes files on the way.
class Job {
public:
    explicit Job(JobSetup& setup);
    virtual ~Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    /// Takes one step. Not once done().
    void advance();
    /// Closes each file that it can, with what there is so far; also after advance() has thrown.
    void finish(const Notify& notify) { close({!isWhole(), notify}); }

    [[nodiscard]] bool done() const { return stepsDone() >= steps_; }
    /// Done, and with no failure on the way.
    [[nodiscard]] bool isWhole() const { return done() && !failed_; }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    [[nodiscard]] std::uint64_t stepsDone() const { return playback_.place().tick; }
    [[nodiscard]] Simulation& simulation() const { return *simulation_; }
    [[nodiscard]] const Playback& playback() const { return playback_; }
    /// The time spent stepping, without the files.
    [[nodiscard]] double millisecondsPerStep() const { return time_.milliseconds(); }

protected:
    virtual void stepAndWrite() = 0;
    virtual void close(const Closing& closing) = 0;
    /// With `waits`, or at the end, the backend has finished when it returns.
    void step(bool waits);

private:
    std::unique_ptr<Simulation> simulation_;
    Playback playback_;
    std::uint64_t steps_;
    StepTime time_;
    bool failed_ = false;
};

struct ExportPlan {
    Path data;  ///< Any of the three may be empty.
    Path statistics;
    Path snapshot;
    std::optional<std::uint64_t> every;
    std::optional<Scope> structure{};  ///< Whether the statistics include it, and of whom.
    PlotPlan plot{};
};

/// Throws InputError for a bad path before any step is taken.
std::unique_ptr<Job> makeExportJob(JobSetup setup, const ExportPlan& plan);

}  // namespace murmur
