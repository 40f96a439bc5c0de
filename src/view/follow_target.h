#pragma once

#include "sim/simulation.h"
#include "view/camera.h"

namespace murmur {

/// A target's position at one step, and its displacement during that step.
struct TargetSample {
    glm::dvec3 place{};
    glm::dvec3 move{};
    std::uint64_t step = 0;
    bool isFound = true;
    std::uint32_t species = 0;

    static TargetSample of(const Probe& probe, const World& world, std::uint64_t step);
    /// Extrapolates the drawn position at constant velocity. `blend` goes from step `now` - 1 to `now`.
    [[nodiscard]] glm::dvec3 placeAt(std::uint64_t now, double blend) const;
};

/// Without waiting, the GPU's result arrives a frame late, and dead reckoning makes up the delay.
enum class WaitPolicy { Waits, NeverWaits };

/// Follows one boid, or the flock's centroid, by reading back only a few bytes from the backend.
class FollowTarget {
public:
    explicit FollowTarget(WaitPolicy waitPolicy) : waitPolicy_(waitPolicy) {}

    /// Locates the boid with id `boid`, or else the centroid. Returns nothing until the first result arrives,
    /// and while there is no such boid.
    std::optional<glm::dvec3> placeOf(Simulation& simulation, std::optional<std::uint32_t> boid,
                                      double blend);
    /// Returns whether the last result showed that the boid is gone, or is of another species.
    [[nodiscard]] bool isKnownNotToBe(std::size_t species) const {
        return latest_ && (!latest_->isFound || latest_->species != species);
    }

private:
    void request(Simulation& simulation);
    void receive(const World& world);

    WaitPolicy waitPolicy_;
    std::optional<std::uint32_t> boid_;
    std::optional<std::uint64_t> requestedVersion_;
    std::optional<Future<TargetSample>> pending_;
    std::optional<TargetSample> latest_;
};

}  // namespace murmur
