#include "net/host.h"
#include "base/text.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "net/secure_channel.h"
#include "terminal/terminal.h"

namespace murmur::cli {
namespace {

constexpr double kSecondsForGuestsToFinish = 10;

const net::Host& announceHosting(Session& session, net::HostOptions hosting) {
    const bool makesCode = hosting.code.empty() && !hosting.endpoint.isLoopback();
    if (makesCode) hosting.code = net::makeJoinCode();
    const net::Host& link = net::startHosting(session, hosting);
    // Guests need the address and the code, so these are printed even with --quiet.
    warn(fmt::format("hosting at {}{}", link.transport().listeningAt().text(),
                     makesCode ? " with the join code " + hosting.code : ""));
    return link;
}

}  // namespace

void host(const Options& options) {
    const ShowSetup setup = openShow(options);
    const Source& source = setup.source;
    for (const Playlist::Entry& entry : setup.show.playlist.entries) {
        if (entry.source->snapshot)
            throw InputError("a host's playlist takes scenes, and {} is a .flock file",
                             entry.source->file.string());
    }
    net::HostOptions hosting{at("--bind", [&] { return net::Endpoint::parse(options.bind); }),
                             std::string(trimmed(options.code)), options.viewOnly};
    if (options.bind.find(':') == std::string::npos) hosting.endpoint.port = options.port;
    if (!options.headless) {
        AppOptions app = appOptionsOf(options);
        app.show = setup.show;
        app.connect = [&](Session& session) { announceHosting(session, hosting); };
        return runApp(source, app);
    }

    refuseWindowFlags(options);
    Headless headless(options, {.shares = true});
    std::optional<OutputPath> recording;
    if (!options.record.empty()) recording = headless.guard(source).claim(options.record, ".flock");
    Session session(source, headless.backend(), terminal(options));
    const net::Host& link = announceHosting(session, hosting);
    ShowRunner showRunner(session, setup.show);
    if (recording) session.startRecording(*recording);
    StepTime time;
    const auto isOver = [&](const StepTime& soFar) {
        return soFar.steps() == options.steps || interrupted();
    };
    doAll(
        warn, [&] { time = runInRealTime(session, isOver, &showRunner); }, [&] { session.close(); });
    // The host takes no more steps, but keeps polling while its guests catch up.
    session.paused = true;
    const Stopwatch waiting;
    runInRealTime(session, [&](const StepTime&) {
        return link.allFinished() || waiting.seconds() > kSecondsForGuestsToFinish;
    });
    report(options, session, {time.milliseconds()});
    if (session.lostRecording()) throw RunError("the recording could not be finished");
    if (time.steps() < options.steps.value_or(0))
        throw RunError("interrupted after {} of {} steps", time.steps(), *options.steps);
}

}  // namespace murmur::cli
