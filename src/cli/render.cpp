#include "cli/setup.h"
#include "cli/subcommands.h"
#include "scene/directing.h"

namespace murmur::cli {
namespace {

std::uint64_t firstStepOf(const Source& source) {
    return source.snapshot ? source.snapshot->step : source.scene[key::flock_start_step];
}

void noticeLateEvents(const Options& options, const Source& source, std::uint64_t steps) {
    const std::span<const Event> events = source.scene.events.all();
    const std::uint64_t end = firstStepOf(source) + steps;
    if (events.empty() || events.back().step < end) return;
    notice(options,
           fmt::format("this stops at step {}, before the event at step {} shows; --steps goes on longer",
                       end, events.back().step));
}

std::uint64_t defaultStepsOf(const Source& source) {
    constexpr std::uint64_t kStepsToTakeShape = 300;
    const Scene& scene = source.scene;
    const std::uint64_t first = firstStepOf(source);
    if (const std::uint64_t end = Music::of(scene).lastStep; end > first) return end - first;
    const bool isDirected = !scene.tracks.all().empty() && lastDirectedStep(scene) > first;
    return isDirected ? lastDirectedStep(scene) - first : kStepsToTakeShape;
}

}  // namespace

void render(const Options& options) {
    const Source source = openSource(options);
    PicturePlan plan{options.out, options.width, options.height, options.every, options.framesPerSecond};
    plan.hasAlpha = options.alpha;
    plan.from = options.from;
    plan.loopSeconds = options.loopSeconds;
    plan.sound = options.sound;
    if (!options.depth.empty()) plan.bits = std::stoi(options.depth);
    Headless headless(options);
    // A bad file name is the user's mistake, so it is reported before a missing driver.
    OutputGuard trial = headless.guard(source);
    claimPictures(trial, plan);
    device::ShaderLibrary& shaders = headless.graphics();
    const std::uint64_t steps = stepsOf(options, source, defaultStepsOf(source));
    if (!options.steps && !source.recording) noticeLateEvents(options, source, steps);
    runJob(options, *makePictureJob(headless.jobSetup(source, steps), plan, shaders));
}

}  // namespace murmur::cli
