#pragma once

#include <future>

#include "app/editor/stepper.h"
#include "app/panels/plot.h"
#include "app/shell.h"
#include "base/stopwatch.h"
#include "session/statistics_meter.h"

namespace murmur {

/// Measures a flock's structure, on another thread where there are threads. It pauses between runs to keep
/// the window responsive.
class StructureMeter {
public:
    explicit StructureMeter(bool hasThreads)
        : launch_(hasThreads ? std::launch::async : std::launch::deferred) {}

    /// Call this in each frame that shows the result. Returns each new result once.
    std::optional<Structure> poll(Simulation& simulation, Scope scope);

private:
    std::launch launch_;
    std::future<Structure> work_;
    std::optional<std::pair<std::uint64_t, Scope>> measured_;
    Stopwatch watch_;
    double restSeconds_ = 0;
};

/// Shows the backend, its timers, the check against the CPU, and plots of the statistics.
class MeasureTab {
public:
    MeasureTab(Simulation& simulation, Stepper& stepper, Shell& shell)
        : simulation_(simulation), stepper_(stepper), shell_(shell) {}

    /// Samples the flock's statistics a few times a second, without waiting for the GPU.
    void sample();
    void show();

    [[nodiscard]] const Statistics& latest() const { return latest_; }

private:
    void showBackend();
    void showStructure();

    Simulation& simulation_;
    Stepper& stepper_;
    Shell& shell_;
    Statistics latest_;
    std::array<Plot, kStatisticColumns.size()> plots_;
    /// Each of the rule's totals is plotted from the start of the run.
    std::map<std::string, Plot> totalPlots_;
    std::uint64_t plottedRun_ = 0;
    StatisticsMeter statisticsMeter_{10};

    bool showsStructure_ = false;
    Scope scope_ = Scope::All;
    /// A browser, whose driver is asynchronous, gives the program one thread.
    StructureMeter meter_{!stepper_.driver.isAsynchronous};
    std::array<Plot, kStructureColumns.size()> structurePlots_;
};

}  // namespace murmur
