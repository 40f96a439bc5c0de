#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.h"
#include "cli/report.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "gl/driver.h"
#include "render/frame_maker.h"
#include "render/renderer.h"
#include "scene/toml_file.h"
#include "terminal/terminal.h"

namespace murmur::cli {
namespace {

constexpr std::array<std::int64_t, 4> kCounts = {10'000, 100'000, 1'000'000, 4'000'000};
constexpr double kNeighbors = 11;
constexpr int kSettlingSteps = 300;
/// Without --all, a flock size is skipped if it is predicted to take longer than this.
constexpr double kTimeLimitSeconds = 12;

/// Makes a wrapped square or cube with the default model, or with the same behaviour written as a rule.
Scene sceneOf(const std::string& workload, std::int64_t count) {
    Scene scene;
    const double sight = reachOf(scene);
    const double area =
        static_cast<double>(std::max<std::int64_t>(count, 1)) * std::numbers::pi * sight * sight / kNeighbors;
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

class Bench {
public:
    explicit Bench(const Options& options)
        : options_(options),
          headless_(options, {BackendNeeds::Purpose::Testing}),
          rounds_(options.steps.value_or(10)),
          counts_(kCounts.begin(), kCounts.end()) {
        if (rounds_ == 0) throw InputError("--steps must be 1 or more");
        if (const auto& count = options.overrides.count) {
            counts_ = {std::get<std::int64_t>(
                at("--count", [&] { return parseValue(parameterOf(key::flock_count), *count); }))};
        }
        backends_ = {headless_.backends().resolve(options.backend)};
        if (options.backend == "auto" && backends_[0] == "gpu") backends_.emplace_back("cpu");
        if (options.backend == "auto") backends_.emplace_back("reference");
        if (backends_[0] == "gpu") {
            headless_.backends().make("gpu");
            device_ = gl::queryDriver().renderer;
            say("gpu: " + device_);
        }
        say(fmt::format("{:<13}{:>10} {:<10}{:>9}{:>9}{:>9}  {}", "workload", "boids", "backend", "ms",
                        "worst", fmt::join(kPassNames, ""), "hash"));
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
            for (std::size_t i = 0; i < backends_.size(); ++i) {
                const bool quadratic = backends_[i] == "reference";
                if (isSkipped(expectedSeconds[i]) ||
                    (quadratic && backends_.size() > 1 && counts_[size] > kCounts[0]))
                    continue;
                const double stepping = timeRun(workload, start, backends_[i]);
                expectedSeconds[i] = (preparing + stepping * (quadratic ? growth : 1)) * growth;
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
                renderer.draw({sight, TrailCanvas()}, target.framebuffer());
                glFinish();
            };
            draw();
            addRow(plain ? "draw-plain" : "draw", *simulation, timesOf(draw), {});
        }
    }

    void finish() const {
        if (skipped_) notice(options_, "sizes that would take long were left out; --all times them too");
        Report().add("device", device_).add("steps", rounds_).add("results", rows_).print(options_, "");
    }

private:
    void say(const std::string& line) const {
        if (options_.json) return;
        fmt::print("{}\n", line);
        (void)std::fflush(stdout);
    }

    Snapshot startOf(const std::string& workload, std::int64_t count) {
        // Every backend settles a flock to the same state, so the fastest one does it for all.
        const bool onHardware = backends_[0] == "gpu" && !gl::queryDriver().software;
        Simulation simulation(sceneOf(workload, count), headless_.backends().make(onHardware ? "gpu" : "cpu"),
                              terminal(options_));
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

    /// Returns the seconds spent stepping.
    double timeRun(const std::string& workload, const Snapshot& start, const std::string& backend) {
        Simulation simulation(start, headless_.backends().make(backend), terminal(options_));
        // An untimed warm-up step builds the shaders and touches the memory.
        simulation.step();
        simulation.restore(start);
        simulation.backend().finish();
        simulation.backend().timePasses(true);
        PassTimes passes{};
        const Stopwatch watch;
        const std::vector<double> times = timesOf([&] {
            simulation.step();
            simulation.backend().finish();
            const PassTimes last = simulation.backend().passTimes();
            for (std::size_t pass = 0; pass < passes.size(); ++pass)
                passes[pass] += last[pass] / static_cast<double>(rounds_);
        });
        const double seconds = watch.seconds();
        addRow(workload, simulation, times, passes);
        return seconds;
    }

    void addRow(const std::string& workload, Simulation& simulation, const std::vector<double>& times,
                const PassTimes& passes) {
        const std::string backend(simulation.backend().name());
        const std::string hash = hashText(simulation.hash());
        const std::uint64_t count = simulation.count();
        const double median = times[times.size() / 2];
        Report& row =
            rows_.emplace_back().add("workload", workload).add("count", count).add("backend", backend);
        row.add("hash", hash)
            .add("exact", simulation.exact())
            .add("ms", median)
            .add("worst_ms", times.back());
        for (std::size_t pass = 0; pass < passes.size(); ++pass)
            row.add(fmt::format("{}_ms", kPassNames[pass]), passes[pass]);
        say(fmt::format("{:<13}{:>10} {:<10}{:>9.2f}{:>9.2f}{:>9.2f}  {}", workload, withCommas(count),
                        backend, median, times.back(), fmt::join(passes, ""), hash));
    }

    const Options& options_;
    Headless headless_;
    std::uint64_t rounds_;
    std::vector<std::int64_t> counts_;
    Names backends_;
    std::string device_;
    std::vector<Report> rows_;
    bool skipped_ = false;
};

}  // namespace

void bench(const Options& options) {
    const Names known = {"uniform",  "settled", "point",        "uniform-3d", "settled-3d",
                         "point-3d", "rule",    "rule-settled", "rule-3d",    "draw"};
    for (const std::string& workload : options.workloads) {
        if (std::ranges::count(known, workload) == 0)
            throw InputError("there is no workload '{}'; they are {}", printable(workload), joined(known));
    }
    Bench timer(options);
    for (const std::string& workload : options.workloads.empty() ? known : options.workloads) {
        if (workload != "draw") {
            timer.timeSteps(workload);
        } else if (options.workloads.empty() && gl::HeadlessContext::deviceCount() == 0) {
            notice(options, "there is no OpenGL driver, so drawing is not timed");
        } else {
            timer.timeDrawing();
        }
    }
    timer.finish();
}

}  // namespace murmur::cli
