#include "cli/setup.h"

#include <thread>

#include "base/text.h"
#include "cli/progress_bar.h"
#include "cli/report.h"
#include "net/guest.h"
#include "net/host.h"
#include "notices/notices.h"
#include "osc/osc_remote.h"
#include "report/wording.h"
#include "scene/toml_file.h"
#include "show/presets.h"
#include "terminal/terminal.h"

namespace murmur::cli {
namespace {

device::ShaderLibrary shadersOf(const Options& options) {
    if (options.shaders.empty()) return {};
    return at("--shaders", [&] { return device::ShaderLibrary(options.shaders); });
}

/// A sweep or a playlist has other scenes, which may use the keys that this one does not.
void printNotices(const Source& source, const Options& options, bool hasOtherScenes) {
    for (const auto& [text, kind] : source.notices) {
        if (kind == Notice::Kind::Warning) {
            warn("warning: " + text);
        } else if (kind != Notice::Kind::UnusedKey || !hasOtherScenes) {
            notice(options, text);
        }
    }
}

/// Suggests a crowd limit if density is slowing the job. Returns whether it did.
bool adviseOnDensity(const Options& options, const Job& job) {
    constexpr double kSlowStepMilliseconds = 500;
    if (job.millisecondsPerStep() < kSlowStepMilliseconds) return false;
    Simulation& simulation = job.simulation();
    const double neighbors = simulation.statistics().meanNeighbors;
    if (!isSlowedByDensity(simulation.scene(), neighbors, job.millisecondsPerStep())) return false;
    const std::string text = densityNotice(simulation.scene(), neighbors, job.millisecondsPerStep());
    notice(options,
           fmt::format(
               "{}. --set flock.crowd_limit={} samples crowds, which is much quicker but changes the flock",
               text, kSuggestedCrowdLimit));
    return true;
}

OscOptions remoteOf(const Options& options) {
    // A sender needs the address, so it is printed even with --quiet.
    OscOptions remote{{}, {}, warn};
    if (!options.oscBind.empty() && !options.oscPort) throw InputError("--osc-bind needs --osc and a port");
    if (options.oscBind.find(':') != std::string::npos)
        throw InputError("--osc-bind takes an address alone; --osc gives the port");
    if (options.oscPort) {
        remote.listenAt = at("--osc-bind", [&] {
            return net::Endpoint::parse(options.oscBind.empty() ? "127.0.0.1" : options.oscBind);
        });
        remote.listenAt->port = *options.oscPort;
    }
    if (!options.oscOut.empty()) {
        const bool isPort = options.oscOut.find(':') == std::string::npos;
        if (isPort && !parseNumber(options.oscOut))
            throw InputError("--osc-out: write PORT or NAME:PORT, not '{}'", printable(options.oscOut));
        remote.sendTo = at(
            "--osc-out", [&] { return net::Endpoint::parse((isPort ? "127.0.0.1:" : "") + options.oscOut); });
    }
    return remote;
}

}  // namespace

Headless::Headless(const Options& options, BackendNeeds needs)
    : options_(options),
      shaders_(shadersOf(options)),
      backends_(
          needs, shaders_, [this] { graphics(); }, terminal(options)) {}

device::ShaderLibrary& Headless::graphics() {
    if (!context_)
        at(fmt::format("--device {}", options_.device.value_or(0)),
           [&] { context_.emplace(options_.device); });
    return shaders_;
}

OutputGuard Headless::guard(const Source& source) const {
    OutputGuard guard = source.guard();
    for (const Path& shader : shaders_.files()) guard.protect(shader);
    return guard;
}

JobSetup Headless::jobSetup(const Source& source, std::uint64_t steps) {
    return {source, backend(), steps, guard(source), terminal(options_)};
}

RunContext terminal(const Options& options) {
    const auto progress = [bar = std::make_shared<ProgressBar>(options), owner = std::this_thread::get_id()](
                              std::string_view task, double done) {
        abandonIfInterrupted(task, done);
        if (std::this_thread::get_id() == owner) bar->showTask(task, done);
    };
    return {[&options](const std::string& message) { notice(options, message); }, progress, options.threads};
}

void notice(const Options& options, const std::string& message) {
    if (!options.quiet) warn(message);
}

Source openSource(const Options& options, bool isSweep) {
    const NothingToSave loading;
    if (isPlaylistFile(options.source))
        throw InputError("{} is a playlist, which only the window and host can play", options.source);
    Source source = loadSource(resolveSource(options.source), options.overrides);
    printNotices(source, options, isSweep);
    return source;
}

ShowSetup openShow(const Options& options) {
    const auto makeRemote = [osc = remoteOf(options)](Session& session, std::function<bool()> playNext) {
        return std::make_unique<OscRemote>(session, osc, std::move(playNext));
    };
    ShowOptions show{makeRemote, {}, options.show};
    if (!isPlaylistFile(options.source)) return {openSource(options), show};
    const NothingToSave loading;
    show.playlist = loadPlaylist(options.source, options.overrides);
    for (const Playlist::Entry& entry : show.playlist.entries) {
        printNotices(*entry.source, options, true);
        if (entry.source->snapshot && !options.record.empty())
            throw InputError("--record: {} is a .flock file, which cannot be opened while recording",
                             entry.source->file.string());
    }
    return {*show.playlist.entries[0].source, show};
}

std::uint64_t stepsOf(const Options& options, const Source& source, std::optional<std::uint64_t> otherwise) {
    if (options.steps) return *options.steps;
    return otherwise && !source.recording ? *otherwise : lengthOf(source);
}

void runJob(const Options& options, Job& job) {
    const auto work = [&] {
        ProgressBar bar(options);
        for (bool hasAdvised = false; !job.done() && !interrupted();) {
            job.advance();
            hasAdvised = hasAdvised || adviseOnDensity(options, job);
            bar.show(job.stepsDone(), job.steps());
        }
    };
    // Where a file went, or why it is empty, matters even under --quiet.
    doAll(warn, work, [&] { job.finish(warn); });
    if (!job.done())
        throw RunError("interrupted after {} of {} steps; the outputs are closed there", job.stepsDone(),
                       job.steps());
    printReport(options, RunReport(job, scopeOf(options)));
}

StepTime runInRealTime(Session& session, const std::function<bool(const StepTime&)>& isOver,
                       ShowRunner* showRunner) {
    StepTime time;
    const auto takeStep = [&] {
        const Stopwatch watch;
        if (isOver(time)) return false;
        try {
            if (!session.step()) return false;
            session.simulation().backend().finish();
        } catch (const Error& error) {
            if (showRunner == nullptr || !showRunner->recover()) throw;
            warn(error.what());
            return false;
        }
        time.add(watch.milliseconds());
        // The network is polled only between calls to advance(), so a slow step ends the current call.
        constexpr double kSlowStepSeconds = 0.01;
        return watch.seconds() < kSlowStepSeconds;
    };
    Stopwatch sinceAdvance;
    while (!isOver(time)) {
        const std::uint64_t before = time.steps();
        const double seconds = sinceAdvance.lapSeconds();
        if (showRunner != nullptr) showRunner->advance(seconds);
        session.advance(seconds, takeStep);
        if (time.steps() == before) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return time;
}

AppOptions appOptionsOf(const Options& options) {
    if (options.device)
        throw InputError("--device chooses among devices without a window; the display decides a window's");
    if (options.steps) throw InputError("--steps needs --headless; --frames closes a window");
    AppOptions app;
    app.width = options.width;
    app.height = options.height;
    app.fullscreen = options.fullscreen;
    app.monitor = options.monitor;
    app.projector = options.projector;
    app.show.isShow = options.show;
    app.backend = options.backend;
    app.threads = options.threads;
    app.shaders = shadersOf(options);
    app.shaders.survivesErrors = !options.shaders.empty();
    app.frames = options.frames;
    app.screenshot = options.screenshot;
    app.record = options.record;
    app.notify = [&options](const std::string& message) { notice(options, message); };
    app.finish = [&options](Session& session, const Pace& pace) { report(options, session, pace); };
    return app;
}

void refuseWindowFlags(const Options& options) {
    if (options.show || !options.monitor.empty() || !options.projector.empty())
        throw InputError("--show, --monitor and --projector are for a window; leave out --headless");
}

void report(const Options& options, Session& session, const Pace& pace) {
    RunReport result(session.simulation(), pace.millisecondsPerStep);
    if (pace.frames > 0) {
        result.add("frames", pace.frames).add("frames_per_second", pace.framesPerSecond);
        result.add("scene", writeScene(session.scene(), SceneStyle::Tidy));
    }
    const auto* host = dynamic_cast<const net::Host*>(session.host());
    const auto* guest = dynamic_cast<const net::Guest*>(session.guest());
    if (host != nullptr || guest != nullptr) {
        const net::Traffic traffic = host != nullptr ? host->transport().traffic() : guest->traffic();
        const std::uint64_t resyncs = host != nullptr ? host->resyncs() : guest->resyncs();
        result.add("bytes_sent", traffic.sent)
            .add("bytes_received", traffic.received)
            .add("resyncs", resyncs);
        result.summary +=
            fmt::format("\n{} bytes sent, {} received, {} resyncs", traffic.sent, traffic.received, resyncs);
    }
    printReport(options, result);
}

}  // namespace murmur::cli
