#include "app/browser/fitted_count.h"

#include <cmath>

#include "base/stopwatch.h"
#include "cpu/backends.h"

namespace murmur {
namespace {

/// The trial has this many boids, and no scene is thinned to fewer.
constexpr std::uint32_t kFewestBoids = 1500;
constexpr std::uint32_t kMostSoftwareBoids = 3000;
/// A batch of steps lasts many ticks of a page's clock, which may be as coarse as a millisecond.
constexpr double kBatchSeconds = 0.008;
constexpr double kTrialSeconds = 0.07;
/// Stepping may take this much of the time at first. A flock costs more once it has gathered.
constexpr double kShareOfTime = 0.3;

/// Times a small flock, without the parts of the scene that are slow to build but cheap to step.
double secondsPerBoid(Scene scene) {
    scene.setCountKeepingDensity(kFewestBoids);
    scene.obstacles.clear();
    scene.events = {};
    scene.tracks = {};
    scene.set(key::terrain_weight, 0);
    scene.set(key::terrain_height, 0);
    for (const int row : kShapeKeys) scene.unset(parameters()[row]);
    Simulation trial(scene, makeCpuBackend(), {});
    trial.step();
    // The fastest batch counts, because the browser is still optimising the code during the first ones.
    double fastest = HUGE_VAL;
    for (const Stopwatch whole; whole.seconds() < kTrialSeconds;) {
        const Stopwatch batch;
        int steps = 0;
        for (; steps == 0 || batch.seconds() < kBatchSeconds; ++steps) trial.step();
        fastest = std::min(fastest, batch.seconds() / steps);
    }
    return fastest / kFewestBoids;
}

double toTwoDigits(double number) {
    const double unit = std::pow(10, std::floor(std::log10(number)) - 1);
    return unit * std::floor(number / unit);
}

}  // namespace

bool mayFitCount(const Source& source) {
    const auto decidesSize = [](const std::string& path) {
        const Parameter parameter = Scene::parameterAt(path);
        return parameter.name == "count" || parameter.is(mark::Place);
    };
    return source.isBuiltIn && !source.overrides.count &&
           std::ranges::none_of(source.chosenKeys, decidesSize);
}

void fitCount(Source& source, bool isSoftware) {
    Scene& scene = source.scene;
    if (scene.count() <= kFewestBoids) return;
    double count = kShareOfTime / (scene[key::world_rate] * secondsPerBoid(scene));
    if (isSoftware && scene[key::view_shape] != "none") count = std::min<double>(count, kMostSoftwareBoids);
    count = toTwoDigits(std::max<double>(count, kFewestBoids));
    if (count >= scene.count()) return;
    source.isThinned = true;
    scene.setCountKeepingDensity(std::llround(count));
}

}  // namespace murmur
