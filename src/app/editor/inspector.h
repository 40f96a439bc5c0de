#pragma once

#include "base/stopwatch.h"
#include "cpu/inspection.h"
#include "render/flock_renderer.h"
#include "view/follow_target.h"

namespace murmur {

/// Keeps an Inspection of the selected boid up to date. It never waits for the GPU.
class Inspector {
public:
    explicit Inspector(Simulation& simulation) : simulation_(simulation) {}

    void select(Picked picked) { picked_ = std::move(picked); }
    void clear();
    /// Call this once a frame. Returns null until a boid is selected and its first result has arrived.
    const Inspection* update();
    /// Returns the position at which the boid is drawn. update() must have returned an Inspection first.
    glm::dvec3 place(double blend);

private:
    /// With flock.nearest, fits the probe's radius to the nearest neighbours, so that they are all captured
    /// however dense the flock is. Returns false if this probe overflowed and a smaller one will replace it.
    bool adjustReach(const Probe& probe);

    double reachFraction_ = 1;
    Simulation& simulation_;
    std::optional<Picked> picked_;
    std::optional<std::uint32_t> id_;
    std::optional<Future<Inspection>> pending_;
    std::optional<Inspection> latest_;
    std::optional<std::uint64_t> askedVersion_;
    Stopwatch sinceAsking_;
    double pauseSeconds_ = 0;
    FollowTarget target_{WaitPolicy::NeverWaits};
};

}  // namespace murmur
