#include "backends/checks.h"
#include "cli/progress_bar.h"
#include "cli/report.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "recording/playback.h"
#include "terminal/terminal.h"

namespace murmur::cli {

void verify(const Options& options) {
    constexpr std::uint32_t kSlowForReference = 100'000;
    const Source source = openSource(options);
    const std::uint64_t steps = stepsOf(options, source);
    Headless headless(options, {BackendNeeds::Purpose::Testing});
    const std::unique_ptr<Simulation> subject = source.start(headless.backend(), terminal(options));
    const std::unique_ptr<Simulation> standard =
        source.start(headless.backends().make(options.against), terminal(options));
    if (options.against == "reference" && source.scene.count() > kSlowForReference &&
        source.scene.hasNeighbors()) {
        notice(
            options,
            "the reference looks at every pair, which is slow for this many boids; --against cpu is quick");
    }
    Playback subjectPlayback(*subject, source.recording);
    Playback standardPlayback(*standard, source.recording);

    std::optional<Difference> difference = compare(*subject, *standard);
    std::uint64_t done = 0;
    StepTime time;
    for (ProgressBar bar(options); done < steps && !difference; ++done) {
        bar.show(done, steps);
        if (interrupted()) throw RunError("interrupted after {} of {} steps, which were equal", done, steps);
        standardPlayback.step();
        const Stopwatch watch;
        try {
            subjectPlayback.step();
        } catch (const RunError&) {
            // A recording's hash says only that something differs; the comparison says which boid.
            if (subject->stepCount() != standard->stepCount() || !compare(*subject, *standard)) throw;
        }
        subject->backend().finish();
        time.add(watch.milliseconds());
        difference = compare(*subject, *standard);
    }

    RunReport result(*subject, time.milliseconds());
    result.add("against", options.against).add("equal", !difference);
    if (difference) {
        if (difference->boid) result.add("boid", std::uint64_t{*difference->boid});
        result.add("state", difference->states[0]).add("against_state", difference->states[1]);
        printReport(options, result, "");
        throw RunError("{}", difference->describe());
    }
    result.summary = fmt::format("{} and {} are equal, bit for bit, after each of {} steps\n{}",
                                 subject->backend().name(), options.against, done, result.summary);
    printReport(options, result);
}

}  // namespace murmur::cli
