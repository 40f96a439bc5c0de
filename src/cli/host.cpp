#include <thread>

#include "base/interrupt.h"
#include "base/messages.h"
#include "base/text.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "net/secure_channel.h"
#include "session/step_clock.h"

namespace murmur::cli {
namespace {

constexpr double kSecondsForGuestsToFinish = 10;
constexpr std::chrono::milliseconds kNap(2);

void startHosting(Session& session, net::HostOptions hosting) {
    const bool makesCode = hosting.code.empty() && !hosting.endpoint.isLoopback();
    if (makesCode) hosting.code = net::makeJoinCode();
    session.startHosting(hosting);
    // Guests cannot do without this, so --quiet leaves it.
    warn(fmt::format("hosting at {}{}", session.host()->transport().listeningAt().text(),
                     makesCode ? " with the join code " + hosting.code : ""));
}

StepTime stepInRealTime(Session& session, std::uint64_t steps) {
    StepClock clock;
    Stopwatch sinceTick;
    StepTime time;
    for (int due = 0; time.steps() < steps && !interrupted();) {
        session.poll();
        if (due == 0) due = clock.advance(sinceTick.lap() / 1000, session.stepsPerSecond());
        if (due == 0) {
            std::this_thread::sleep_for(kNap);
            continue;
        }
        takeTimedStep(session, time);
        --due;
    }
    return time;
}

}  // namespace

void host(const Options& options) {
    const Source source = openSource(options);
    net::HostOptions hosting{at("--bind", [&] { return net::Endpoint::parse(options.bind); }),
                             std::string(trimmed(options.code)), options.viewOnly};
    if (options.bind.find(':') == std::string::npos) hosting.endpoint.port = options.port;
    if (!options.headless) {
        AppOptions app = appOptionsOf(options);
        app.connect = [&](Session& session) { startHosting(session, hosting); };
        return runApp(source, app);
    }

    Machine machine(options, {.shares = true});
    std::optional<OutputPath> recording;
    if (!options.record.empty()) recording = machine.guard(source).claim(options.record, ".flock");
    Session session(source, machine.backend(), terminal(options));
    startHosting(session, hosting);
    if (recording) session.startRecording(*recording);
    StepTime time;
    doAll(
        warn, [&] { time = stepInRealTime(session, options.steps.value_or(UINT64_MAX)); },
        [&] { session.close(); });
    for (const Stopwatch waiting;
         !session.host()->allFinished() && waiting.seconds() < kSecondsForGuestsToFinish;) {
        std::this_thread::sleep_for(kNap);
        session.poll();
    }
    report(options, session, {time.milliseconds()});
    if (session.lostRecording()) throw RunError("the recording could not be finished");
    if (time.steps() < options.steps.value_or(0))
        throw RunError("interrupted after {} of {} steps", time.steps(), *options.steps);
}

}  // namespace murmur::cli
