#include "app/editor/stepper.h"

#include <cmath>

#include "base/text.h"

namespace murmur {
namespace {

/// Steps that do not fit in this much of a frame are dropped, so that the window stays responsive.
constexpr double kSteppingMilliseconds = 20;
/// Software rendering is slow, so seeking gets a larger budget and draws fewer intermediate frames.
constexpr double kSlowSeekingMilliseconds = 300;

}  // namespace

bool Stepper::step() {
    bool stepped = false;
    const bool succeeded = editor_.attempt([&] {
        if (log_) log_->keepUp();
        editor_.simulation().backend().timePasses(true);
        stepped = editor_.session.step();
        if (stepped) viewport_.noteStep(editor_.session.stepsToSeek());
    });
    if (!succeeded) {
        editor_.session.halt();
        editor_.attempt([&] { editor_.session.paused = !showRunner_.recover(); });
    }
    if (!stepped) return false;
    const PassTimes passes = editor_.simulation().backend().passTimes();
    const double latest = std::reduce(passes.begin(), passes.end());
    millisecondsPerStep_ = millisecondsPerStep_ == 0 ? latest : std::lerp(millisecondsPerStep_, latest, 0.1);
    return succeeded;
}

void Stepper::advanceCheck() {
    const bool succeeded = editor_.attempt([&] { verdict_ = check_->advance(); });
    if (verdict_) editor_.messages.say(verdict_->text, !verdict_->equal);
    if (verdict_ || !succeeded) check_.reset();
}

void Stepper::moveToGpuIfReady() {
    using enum BackendChooser::GpuState;
    awaitsGpu_ = false;
    Simulation& simulation = editor_.simulation();
    if (!driver.isAsynchronous || backendChoice_ != "auto" || isOnGpu()) return;
    const BackendChooser::GpuState state = backends_.gpuStateFor(simulation.inputs());
    awaitsGpu_ = state == Compiling;
    if (state != Ready) return;
    if (editor_.attempt([&] { simulation.switchBackend(backends_.make(backendChoice_)); })) return;
    // The flock does not fit on the GPU, and trying in every frame would repeat the message.
    backendChoice_ = "cpu";
}

void Stepper::recover() {
    check_.reset();
    log_.value().rebuildOn(backends_.make(isOnGpu() ? "gpu" : editor_.simulation().backend().name()));
    switchBackend(std::string(backendChoice_));
}

void Stepper::advance(double seconds) {
    moveToGpuIfReady();
    if (log_) editor_.attempt([&] { log_->keepUp(); });
    // A GPU keeps working after a call returns, so also estimate the queued work from measured step times.
    std::optional<Stopwatch> sinceFirstStep;
    double queued = 0;
    const double allowed = driver.software && editor_.session.stepsToSeek() > 0 ? kSlowSeekingMilliseconds
                                                                                : kSteppingMilliseconds;
    editor_.session.advance(seconds, [&] {
        if (!sinceFirstStep) sinceFirstStep.emplace();
        if (std::max(sinceFirstStep->milliseconds(), queued) >= allowed) return false;
        queued += millisecondsPerStep_;
        return step();
    });
    if (check_) advanceCheck();
}

void Stepper::stepOnce() {
    editor_.session.paused = true;
    step();
}

void Stepper::switchBackend(std::string_view name) {
    constexpr std::uint32_t kMaxReferenceBoids = 30'000;
    editor_.attempt([&] {
        if (name == "reference" && editor_.simulation().recentCount() > kMaxReferenceBoids) {
            throw InputError("the reference looks at every pair, so the window lets it step {} boids at most",
                             withCommas(kMaxReferenceBoids));
        }
        editor_.simulation().switchBackend(backends_.make(name));
        backendChoice_ = name;
    });
}

void Stepper::startCheck() {
    const std::string_view name = awaitsGpu_ ? "gpu" : editor_.simulation().backend().name();
    verdict_.reset();
    checked_ = editor_.session.source();
    editor_.attempt([&] {
        check_ = std::make_unique<LiveCheck>(editor_.simulation().snapshot(),
                                             backends_.make(name == "reference" ? "cpu" : name),
                                             editor_.simulation().context());
    });
}

}  // namespace murmur
