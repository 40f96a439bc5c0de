#include "app/browser/stall_guard.h"

#include "search/species_group.h"

namespace murmur {
namespace {

/// One core compares about this many pairs of boids in a second or two.
constexpr double kStallingPairs = 1e9;
constexpr double kStallingMilliseconds = 1000;
/// Sorting and moving a boid costs as much as this many pairs.
constexpr double kPairsPerBoid = 200;
/// The search looks at about this many boids for each one that flock.nearest or flock.crowd_limit allows.
constexpr double kCandidatesPerNeighbor = 10;

/// Estimates the work of a step, with the boids spread evenly.
double pairsIn(const Scene& scene) {
    const double count = scene.count();
    double candidates = count;
    for (int axis = 0; axis < scene.dimensions(); ++axis)
        candidates *= std::min(1.0, 2 * reachOf(scene) / scene.size()[axis]);
    for (const std::int64_t limit : {scene[key::flock_nearest], scene[key::flock_crowd_limit]}) {
        if (limit > 0) candidates = std::min(candidates, kCandidatesPerNeighbor * static_cast<double>(limit));
    }
    return count * (candidates + kPairsPerBoid) +
           static_cast<double>(scene.cellLayout().count()) * kPairsPerBoid;
}

}  // namespace

void StallGuard::advance() {
    const bool isOnGpu = editor_.simulation().backend().name() == "gpu";
    const bool isHeavy = (!isOnGpu || stepper_.driver.software) && pairsIn(editor_.scene()) > kStallingPairs;
    bool& paused = editor_.session.paused;
    if (isHeavy && !wasHeavy_ && !paused) hasPaused_ = paused = true;
    if (!isHeavy && hasPaused_) paused = false;
    wasHeavy_ = isHeavy;
    hasPaused_ = hasPaused_ && paused;

    const bool hasStalled =
        stepper_.isOnCpuForGood() && stepper_.millisecondsPerStep() > kStallingMilliseconds;
    if (hasStalled && !hadStalled_ && !isHeavy && !std::exchange(paused, true))
        editor_.messages.say(
            "each step of this flock now stalls the page, so it is paused; lower its count or its sight, or "
            "press Play",
            true);
    hadStalled_ = hasStalled;

    // A wait for the GPU's kernels is over too soon to need a message.
    const bool explains = hasPaused_ && (isOnGpu || stepper_.isOnCpuForGood());
    if (explains && !hasExplained_)
        editor_.messages.say(
            "a step of this flock could stall the page, so it is paused; lower its count or its sight, or "
            "press Play",
            true);
    hasExplained_ = explains;
}

}  // namespace murmur
