#pragma once

#include <future>

#include "app/editor/stepper.h"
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
    /// A statistic's latest values.
    class Plot {
    public:
        void add(double value);
        /// The vertical axis runs from 0 to 1 for a fraction, and otherwise to just above the maximum.
        void show(const char* name, bool isFraction) const;

    private:
        static constexpr int kSamples = 240;
        std::array<float, kSamples> values_{};
        int samples_ = 0;
        double latest_ = NAN;
    };

    void showBackend();
    void showStructure();

    Simulation& simulation_;
    Stepper& stepper_;
    Shell& shell_;
    Statistics latest_;
    std::array<Plot, kStatisticColumns.size()> plots_;
    StatisticsMeter statisticsMeter_{10};

    bool showsStructure_ = false;
    Scope scope_ = Scope::All;
    /// A browser, whose driver is asynchronous, gives the program one thread.
    StructureMeter meter_{!stepper_.driver.isAsynchronous};
    std::array<Plot, kStructureColumns.size()> structurePlots_;
};

}  // namespace murmur
