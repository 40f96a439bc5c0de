#pragma once

#include "app/app.h"
#include "backends/backend_chooser.h"
#include "cli/options.h"
#include "gl/headless_context.h"
#include "render/picture_job.h"

// What the subcommands have in common.
namespace murmur::cli {

/// The graphics context, opened when first needed, and the backends on it. It must outlive them.
class Headless {
public:
    explicit Headless(const Options& options, BackendNeeds needs = {});
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;

    /// With the context current.
    gl::ShaderLibrary& graphics();
    [[nodiscard]] const gl::ShaderLibrary& shaders() const { return shaders_; }
    BackendChooser& backends() { return backends_; }
    /// As --backend says.
    std::unique_ptr<Backend> backend() { return backends_.make(options_.backend); }
    /// One that knows the source's files and the shaders.
    [[nodiscard]] OutputGuard guard(const Source& source) const;
    JobSetup jobSetup(const Source& source, std::uint64_t steps);

private:
    const Options& options_;
    std::optional<gl::HeadlessContext> context_;
    gl::ShaderLibrary shaders_;
    BackendChooser backends_;
};

/// Gives notices to notice(). Shows the progress of long tasks, and abandons them after Ctrl-C.
RunContext terminal(const Options& options);
/// On standard error, unless --quiet.
void notice(const Options& options, const std::string& message);
/// Gives its notices. With `isToVary` it leaves out those of unused keys, which a varied key may bring into
/// use.
Source openSource(const Options& options, bool isToVary = false);
/// What a window or a host starts from, and what runs it unattended. For these, SOURCE may be a playlist.
struct Performance {
    Source source;
    ShowOptions show;
};
Performance openPerformance(const Options& options);
/// --steps, or else a recording's length, or else `otherwise`.
std::uint64_t stepsOf(const Options& options, const Source& source,
                      std::optional<std::uint64_t> otherwise = std::nullopt);
/// Runs the job and reports on it. After Ctrl-C or a failure it closes the files, and then throws.
void runJob(const Options& options, Job& job);
/// Runs a host or a guest in real time until `isOver`, which is asked before each step and may throw.
StepTime runInRealTime(Session& session, const std::function<bool(const StepTime&)>& isOver,
                       ShowRunner* showRunner = nullptr);
AppOptions appOptionsOf(const Options& options);
/// Throws InputError, for --headless.
void refuseWindowFlags(const Options& options);
void report(const Options& options, Session& session, const Pace& pace);

}  // namespace murmur::cli
