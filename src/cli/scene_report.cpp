#include "cli/subcommands.h"

#include "backends/checks.h"
#include "base/text.h"
#include "cli/progress_bar.h"
#include "cli/setup.h"
#include "search/species_group.h"
#include "terminal/terminal.h"

namespace murmur::cli {
namespace {

constexpr std::uint64_t kDefaultMaxSteps = 300;
constexpr double kSecondsOfComparing = 4;
constexpr std::uint32_t kMinBoidsTimed = 100'000;
constexpr double kManyNeighbors = 500;
constexpr std::uint64_t kMaxStepsTimed = 50;
constexpr double kSecondsOfTiming = 1.5;

void stepOrStop(Simulation& simulation) {
    if (interrupted()) throw RunError("interrupted");
    simulation.step();
}

double medianMilliseconds(Simulation& simulation, std::uint64_t maxSteps) {
    // An untimed warm-up step touches the memory.
    simulation.step();
    simulation.backend().finish();
    std::vector<double> times;
    const Stopwatch all;
    for (Stopwatch each; times.size() < std::min(maxSteps, kMaxStepsTimed) &&
                         (times.empty() || all.seconds() < kSecondsOfTiming);) {
        stepOrStop(simulation);
        simulation.backend().finish();
        times.push_back(each.lapMilliseconds());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// Returns whether the two backends were equal.
bool compareScene(BackendChooser& backends, const RunContext& context, const Scene& scene,
                  std::uint64_t maxSteps, Report& row, std::string& text) {
    Simulation gpu(scene, backends.make("gpu"), context);
    Simulation cpu(scene, backends.make("cpu"), context);
    std::optional<Difference> difference;
    for (const Stopwatch watch;
         !difference && gpu.stepCount() < maxSteps && watch.seconds() < kSecondsOfComparing;) {
        stepOrStop(gpu);
        cpu.step();
        difference = compare(gpu, cpu);
    }
    const bool exact = !difference && gpu.exact();
    row.add("steps", gpu.stepCount()).add("exact", exact);
    text += fmt::format("{:<8}{:>6}", exact ? "equal" : "DIFFERS", gpu.stepCount());

    // A small flock would time only the driver's overhead, unless its boids see most of the others. A
    // living world's count says little of its work, and scaling it could outgrow any grid.
    Scene large = scene;
    const bool isHeavyAlready = scene.hasCells() || scene.hasLife() ||
                                cpu.statistics().meanNeighbors > kManyNeighbors ||
                                reachOf(scene) > scene.size()[0];
    if (large.count() < kMinBoidsTimed && !isHeavyAlready) large.setCountKeepingDensity(kMinBoidsTimed);
    row.add("count", std::uint64_t{large.count()});
    text += fmt::format("{:>11}", withCommas(large.count()));
    for (Simulation* simulation : {&gpu, &cpu}) {
        simulation->apply(LoadScene{large, true});
        const double milliseconds = medianMilliseconds(*simulation, maxSteps);
        row.add(fmt::format("{}_ms", simulation->backend().name()), milliseconds);
        text += fmt::format("{:>9.2f}", milliseconds);
    }
    if (difference) {
        row.add("difference", difference->describe());
        text += "\n" + difference->describe();
    }
    return exact;
}

}  // namespace

bool addSceneReport(const Options& options, Report& result, std::string& text) {
    Options silent = options;
    silent.quiet = true;
    Headless headless(silent, {BackendNeeds::Purpose::Testing});
    if (headless.backends().resolve("auto") != "gpu") {
        text += "No device offers OpenGL 4.3, so there is no GPU to verify or time.\n";
        return true;
    }
    const std::string renderer = device::queryDriver().renderer;
    text += fmt::format(
        "\nOn {}, built by {}. Each scene is compared with the CPU, bit for bit,\n"
        "and then timed at its own density, in milliseconds a step.\n",
        renderer, MURMUR_COMPILER);
    text += fmt::format("{:<13}{:<13}{:<8}{:>6}{:>11}{:>9}{:>9}\n", "scene", "model", "result", "steps",
                        "timed", "gpu", "cpu");
    const std::uint64_t maxSteps = std::max<std::uint64_t>(1, options.steps.value_or(kDefaultMaxSteps));
    bool allExact = true;
    std::vector<Report> rows;
    ProgressBar bar(options);
    for (const BuiltinScene& builtin : builtinScenes()) {
        const Scene scene = loadSource(builtin.name).scene;
        Report& row = rows.emplace_back().add("scene", builtin.name).add("model", scene[key::scene_model]);
        text += fmt::format("{:<13}{:<13}", builtin.name,
                            fmt::format("{} {}D", scene[key::scene_model], scene.dimensions()));
        try {
            allExact =
                compareScene(headless.backends(), terminal(silent), scene, maxSteps, row, text) && allExact;
        } catch (const std::exception& error) {
            if (interrupted()) throw;
            row.add("error", std::string(error.what()));
            text += fmt::format(" FAILED: {}", error.what());
            allExact = false;
        }
        text += '\n';
        bar.show(rows.size(), builtinScenes().size());
    }
    result.add("renderer", renderer)
        .add("compiler", std::string(MURMUR_COMPILER))
        .add("scenes", rows)
        .add("exact", allExact);
    return allExact;
}

}  // namespace murmur::cli
