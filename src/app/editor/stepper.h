#pragma once

#include "app/editor/editor.h"
#include "app/editor/viewport.h"
#include "backends/backend_chooser.h"
#include "backends/live_check.h"
#include "jobs/run_log.h"

namespace murmur {

/// Steps the window's flock in the time that a frame allows, on the backend that the user has chosen.
class Stepper {
public:
    Stepper(Editor& editor, Viewport& viewport, ShowRunner& showRunner, BackendChooser& backends,
            std::string backend)
        : editor_(editor),
          viewport_(viewport),
          showRunner_(showRunner),
          backends_(backends),
          backendChoice_(std::move(backend)) {
        if (driver.isAsynchronous) log_.emplace(editor.simulation());
    }

    /// Runs the steps that are due after `seconds`, and advances the check if one is running.
    void advance(double seconds);
    void stepOnce();
    void switchBackend(std::string_view name);
    /// Rebuilds the flock after the device has recovered from a loss.
    void recover();
    /// Returns whether the CPU steps the flock, and no GPU is about to take over.
    [[nodiscard]] bool isOnCpuForGood() const { return !isOnGpu() && !awaitsGpu_; }
    /// Creates another instance of the chosen backend, for a copy of the run.
    std::unique_ptr<Backend> anotherBackend() { return backends_.make(backendChoice_); }
    /// Starts comparing a copy of the run with the CPU reference backend.
    void startCheck();

    [[nodiscard]] const LiveCheck* check() const { return check_.get(); }
    /// Returns the result of the last check, or null if another scene has been opened since.
    [[nodiscard]] const LiveCheck::Verdict* verdict() const {
        return verdict_ && checked_.lock() == editor_.session.source() ? &*verdict_ : nullptr;
    }
    [[nodiscard]] const std::string& backendChoice() const { return backendChoice_; }
    [[nodiscard]] double millisecondsPerStep() const { return millisecondsPerStep_; }

    const device::Driver driver = device::queryDriver();

private:
    [[nodiscard]] bool isOnGpu() const { return editor_.simulation().backend().buffers() != nullptr; }
    void moveToGpuIfReady();
    bool step();
    void advanceCheck();

    Editor& editor_;
    Viewport& viewport_;
    ShowRunner& showRunner_;
    BackendChooser& backends_;
    std::string backendChoice_;
    double millisecondsPerStep_ = 0;
    bool awaitsGpu_ = backendChoice_ == "auto" && driver.isAsynchronous && driver.computes;
    std::optional<RunLog> log_;
    std::unique_ptr<LiveCheck> check_;
    std::optional<LiveCheck::Verdict> verdict_;
    std::weak_ptr<Source> checked_;
};

}  // namespace murmur
