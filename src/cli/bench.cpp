#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/parallel.h"
#include "base/text.h"
#include "cli/report.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "cpu/kernels.h"
#include "device/driver.h"
#include "render/frame_maker.h"
#include "render/renderer.h"
#include "scene/toml_file.h"
#include "terminal/terminal.h"

namespace murmur::cli {
namespace {

constexpr std::array<std::int64_t, 4> kCounts = {10'000, 100'000, 1'000'000, 4'000'000};
/// No workload has cells, births or deaths.
constexpr auto kPasses = static_cast<std::size_t>(Pass::Cells);
constexpr double kNeighbors = 11;
constexpr double kDenseNeighbors = 50;
constexpr int kSettlingSteps = 300;
/// Without --all, a flock size is skipped if it is predicted to take longer than this.
constexpr double kTimeLimitSeconds = 12;

/// Makes a built-in scene at its own density, or else a wrapped square or cube with the default model or with
/// the same behaviour written as a rule.
Scene sceneOf(const std::string& workload, std::int64_t count) {
    if (workload == "hunt" || workload == "falcon") {
        Scene scene = loadSource(workload).scene;
        scene.setCountKeepingDensity(count);
        // A step in which no bird looks round has no search to time.
        if (const auto& reaction = scene.model().reactionSeconds) scene.set(*reaction, 0);
        return scene;
    }
    Scene scene;
    const double sight = reachOf(scene);
    const double area = static_cast<double>(std::max<std::int64_t>(count, 1)) * std::numbers::pi * sight *
                        sight / (workload == "dense" ? kDenseNeighbors : kNeighbors);
    const double square = std::round(std::sqrt(area));
    const double cube = std::round(std::cbrt(area * sight * 4 / 3));
    scene.set(key::world_size, workload.ends_with("3d") ? Vector{cube, cube, cube} : Vector{square, square});
    scene.set(key::flock_count, count);
    if (workload.starts_with("point")) {
        scene.set(key::flock_start, "center");
        scene.set(key::flock_crowd_limit, kSuggestedCrowdLimit);
    }
    if (workload.starts_with("rule")) {
        scene.set(key::scene_model, "rule");
        scene.set(key::rule_text, firstRule());
    }
    return scene;
}

/// With no workload named, and without --all, the table is short enough to paste into a report.
bool isBrief(const Options& options) {
    return options.workloads.empty() && !options.all;
}

struct Timing {
    std::string backend;
    std::uint64_t count = 0;
    std::uint64_t hash = 0;
    bool exact = false;
    std::vector<double> times;  ///< In milliseconds, sorted.
    PassTimes passes{};

    Timing(Simulation& simulation, std::vector<double> sorted, const PassTimes& means = {})
        : backend(simulation.backend().name()),
          count(simulation.count()),
          hash(simulation.hash()),
          exact(simulation.exact()),
          times(std::move(sorted)),
          passes(means) {}
};

class Bench {
public:
    explicit Bench(const Options& options)
        : options_(options),
          headless_(options, {BackendNeeds::Purpose::Testing}),
          rounds_(options.steps.value_or(10)),
          counts_(kCounts.begin(), kCounts.end()) {
        if (rounds_ == 0) throw InputError("--steps must be 1 or more");
        backends_ = {headless_.backends().resolve(options.backend)};
        say(fmt::format("murmur " MURMUR_VERSION "\ncpu: {} threads, {}",
                        options.threads.value_or(threadCount()), kernels::instructionSets().front()));
        if (backends_[0] == "gpu") {
            headless_.backends().make("gpu");
            driver_ = device::queryDriver();
            say(fmt::format("gpu: {}\ndriver: OpenGL {}", driver_.renderer, driver_.version));
        }
        if (options.backend == "auto" && backends_[0] == "gpu") backends_.emplace_back("cpu");
        if (options.backend == "auto" && !isBrief(options)) backends_.emplace_back("reference");
        if (isBrief(options)) counts_ = {isOnHardware() ? 1'000'000 : 100'000};
        if (const auto& count = options.overrides.count) {
            counts_ = {std::get<std::int64_t>(
                at("--count", [&] { return parseValue(parameterOf(key::flock_count), *count); }))};
        }
        say(fmt::format("{:<13}{:>10} {:<10}{:<6}{:>9}{:>9}{:>9}", "workload", "boids", "backend", "exact",
                        "ms", "worst", fmt::join(std::span(kPassNames).first(kPasses), "")));
    }

    void timeSteps(const std::string& workload) {
        std::vector<double> expectedSeconds(backends_.size());
        for (std::size_t size = 0; size < counts_.size(); ++size) {
            const auto isSkipped = [&](double seconds) {
                return !options_.all && seconds > kTimeLimitSeconds;
            };
            skipped_ = skipped_ || isSkipped(expectedSeconds[0]);
            if (std::ranges::all_of(expectedSeconds, isSkipped)) break;
            Stopwatch watch;
            const Snapshot start = startOf(workload, counts_[size]);
            const double preparing = watch.seconds();
            const double growth = static_cast<double>(counts_[std::min(size + 1, counts_.size() - 1)]) /
                                  static_cast<double>(counts_[size]);
            std::vector<Timing> timings;
            for (std::size_t i = 0; i < backends_.size(); ++i) {
                const bool quadratic = backends_[i] == "reference";
                if (isSkipped(expectedSeconds[i]) ||
                    (quadratic && backends_.size() > 1 && counts_[size] > kCounts[0]))
                    continue;
                const std::vector<double>& times = timings.emplace_back(timeRun(start, backends_[i])).times;
                const double stepping = std::accumulate(times.begin(), times.end(), 0.0) / 1000;
                expectedSeconds[i] = (preparing + stepping * (quadratic ? growth : 1)) * growth;
            }
            // The last backend is the plainest, so it judges the others.
            for (Timing& timing : timings) {
                timing.exact = timing.exact && timing.hash == timings.back().hash;
                addRow(workload, timing);
            }
        }
    }

    void timeDrawing() {
        Overrides overrides{{}, {}, options_.overrides.count, true};
        Renderer renderer(headless_.graphics(), false, terminal(options_).notify);
        const std::unique_ptr<Simulation> simulation =
            loadSource("million", overrides)
                .start(headless_.backends().make(backends_[0]), terminal(options_));
        simulation->step();
        FrameMaker frames;
        Target target;
        target.require({options_.width, options_.height});
        const Camera camera = Camera::home(simulation->scene(), options_.width, options_.height);
        for (const bool plain : {false, true}) {
            renderer.usePlainInstances(plain);
            const auto draw = [&] {
                const auto sight = [&](double) { return Sight{frames.frameOf(*simulation), camera}; };
                renderer.draw({sight}, target);
                device::finish();
            };
            draw();
            addRow(plain ? "draw-plain" : "draw", {*simulation, timesOf(draw)});
        }
    }

    void finish() const {
        if (skipped_) notice(options_, "sizes that would take long were left out; --all times them too");
        Report result;
        result.add("device", driver_.renderer)
            .add("driver", driver_.version)
            .add("steps", rounds_)
            .add("results", rows_);
        printReport(options_, result, "");
    }

private:
    [[nodiscard]] bool isOnHardware() const { return backends_[0] == "gpu" && !driver_.software; }

    void say(const std::string& line) const {
        if (options_.json) return;
        fmt::print("{}\n", line);
        (void)std::fflush(stdout);
    }

    Snapshot startOf(const std::string& workload, std::int64_t count) {
        // Every backend settles a flock to the same state, so the fastest one does it for all.
        Simulation simulation(sceneOf(workload, count),
                              headless_.backends().make(isOnHardware() ? "gpu" : "cpu"), terminal(options_));
        for (int step = 0;
             workload.find("settled") != std::string::npos && step < kSettlingSteps && !interrupted(); ++step)
            simulation.step();
        return simulation.snapshot();
    }

    /// Runs `work` repeatedly, and returns the sorted times in milliseconds.
    std::vector<double> timesOf(const std::function<void()>& work) const {
        std::vector<double> times;
        for (Stopwatch watch; times.size() < rounds_; times.push_back(watch.lapMilliseconds())) {
            if (interrupted()) throw RunError("interrupted");
            work();
        }
        std::ranges::sort(times);
        return times;
    }

    Timing timeRun(const Snapshot& start, const std::string& backend) {
        Simulation simulation(start, headless_.backends().make(backend), terminal(options_));
        // An untimed warm-up step builds the shaders and touches the memory.
        simulation.step();
        simulation.restore(start);
        simulation.backend().finish();
        simulation.backend().timePasses(true);
        PassTimes passes{};
        std::vector<double> times = timesOf([&] {
            simulation.step();
            simulation.backend().finish();
            const PassTimes last = simulation.backend().passTimes();
            for (std::size_t pass = 0; pass < passes.size(); ++pass)
                passes[pass] += last[pass] / static_cast<double>(rounds_);
        });
        return {simulation, std::move(times), passes};
    }

    void addRow(const std::string& workload, const Timing& timing) {
        const double median = timing.times[timing.times.size() / 2];
        Report& row = rows_.emplace_back().add("workload", workload).add("count", timing.count);
        row.add("backend", timing.backend).add("hash", hashText(timing.hash)).add("exact", timing.exact);
        row.add("ms", median).add("worst_ms", timing.times.back());
        for (std::size_t pass = 0; pass < kPasses; ++pass)
            row.add(fmt::format("{}_ms", kPassNames[pass]), timing.passes[pass]);
        say(fmt::format("{:<13}{:>10} {:<10}{:<6}{:>9.3f}{:>9.3f}{:>9.3f}", workload,
                        withCommas(timing.count), timing.backend, timing.exact ? "yes" : "NO", median,
                        timing.times.back(), fmt::join(std::span(timing.passes).first(kPasses), "")));
    }

    const Options& options_;
    Headless headless_;
    std::uint64_t rounds_;
    std::vector<std::int64_t> counts_;
    Names backends_;
    device::Driver driver_;
    std::vector<Report> rows_;
    bool skipped_ = false;
};

}  // namespace

void bench(const Options& options) {
    const Names brief = {"uniform", "dense", "uniform-3d", "hunt", "falcon", "rule"};
    Names known = brief;
    known.insert(known.end(),
                 {"settled", "settled-3d", "point", "point-3d", "rule-settled", "rule-3d", "draw"});
    for (const std::string& workload : options.workloads) {
        if (std::ranges::count(known, workload) == 0)
            throw InputError("there is no workload '{}'; they are {}", printable(workload), joined(known));
    }
    Bench timer(options);
    const Names& byDefault = options.all ? known : brief;
    for (const std::string& workload : options.workloads.empty() ? byDefault : options.workloads) {
        if (workload != "draw") {
            timer.timeSteps(workload);
        } else if (options.workloads.empty() && device::HeadlessContext::deviceCount() == 0) {
            notice(options, "there is no OpenGL driver, so drawing is not timed");
        } else {
            timer.timeDrawing();
        }
    }
    timer.finish();
}

}  // namespace murmur::cli
