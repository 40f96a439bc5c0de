#pragma once

#include "app/app.h"
#include "backends/backend_chooser.h"
#include "cli/options.h"
#include "device/opengl/headless_context.h"
#include "render/picture_job.h"

// Setup code that the subcommands share.
namespace murmur::cli {

/// Owns a graphics context, opened on first use, and makes backends on it. It must outlive them.
class Headless : NonCopyable {
public:
    explicit Headless(const Options& options, BackendNeeds needs = {});

    /// Opens the context if necessary, and returns the shader library.
    device::ShaderLibrary& graphics();
    [[nodiscard]] const device::ShaderLibrary& shaders() const { return shaders_; }
    BackendChooser& backends() { return backends_; }
    /// Makes the backend that --backend selects.
    std::unique_ptr<Backend> backend() { return backends_.make(options_.backend); }
    /// Returns a guard that keeps outputs from overwriting the source's files or the shaders.
    [[nodiscard]] OutputGuard guard(const Source& source) const;
    JobSetup jobSetup(const Source& source, std::uint64_t steps);

private:
    const Options& options_;
    std::optional<device::HeadlessContext> context_;
    device::ShaderLibrary shaders_;
    BackendChooser backends_;
};

/// Returns a context that prints notices, shows the progress of long tasks, and abandons them on Ctrl-C.
RunContext terminal(const Options& options);
/// Prints to standard error, unless --quiet is given.
void notice(const Options& options, const std::string& message);
/// Loads SOURCE and prints its notices. With `isSweep` it omits notices about unused keys, because a varied
/// key may bring them into use.
Source openSource(const Options& options, bool isSweep = false);
/// The starting source and show settings of a window or a host, whose SOURCE may be a playlist.
struct ShowSetup {
    Source source;
    ShowOptions show;
};
ShowSetup openShow(const Options& options);
/// Returns --steps if given, or else a recording's length, or else `otherwise`.
std::uint64_t stepsOf(const Options& options, const Source& source,
                      std::optional<std::uint64_t> otherwise = std::nullopt);
/// Runs the job and reports on it. After Ctrl-C or a failure it closes the files, and then throws.
void runJob(const Options& options, Job& job);
/// Runs a host or a guest in real time until `isOver`, which is called before each step and may throw.
StepTime runInRealTime(Session& session, const std::function<bool(const StepTime&)>& isOver,
                       ShowRunner* showRunner = nullptr);
AppOptions appOptionsOf(const Options& options);
/// Throws InputError if a flag that needs a window is given. Call it for --headless.
void refuseWindowFlags(const Options& options);
void report(const Options& options, Session& session, const Pace& pace);

}  // namespace murmur::cli
