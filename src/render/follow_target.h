#pragma once

#include "render/camera.h"
#include "sim/simulation.h"

namespace murmur {

/// Where something was at a step, and how far it had moved in that step.
struct TargetSample {
    glm::dvec3 place{};
    glm::dvec3 move{};
    std::uint64_t step = 0;

    static TargetSample of(const Probe& probe, const World& world, std::uint64_t step);
    /// Where it is drawn, if it has kept going as it was. `blend` goes from the step before `now` to that
    /// one.
    [[nodiscard]] glm::dvec3 placeAt(std::uint64_t now, double blend) const;
};

/// Without waiting, a GPU's answer is a frame late, and the time since is made up by dead reckoning.
enum class WaitPolicy { Waits, NeverWaits };

/// Keeps sight of one boid, or of the middle of the flock, by asking the backend for a few bytes.
class FollowTarget {
public:
    explicit FollowTarget(WaitPolicy waitPolicy) : waitPolicy_(waitPolicy) {}

    /// Of the middle if there is no `boid`. Nothing until the first answer has come.
    std::optional<glm::dvec3> placeOf(Simulation& simulation, std::optional<std::uint32_t> boid,
                                      double blend);

private:
    void ask(Simulation& simulation);
    void listen(const World& world);

    WaitPolicy waitPolicy_;
    std::optional<std::uint32_t> boid_;
    std::optional<std::uint64_t> askedVersion_;
    std::optional<Future<TargetSample>> question_;
    std::optional<TargetSample> latest_;
};

}  // namespace murmur
