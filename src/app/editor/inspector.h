#pragma once

#include "base/stopwatch.h"
#include "cpu/inspection.h"
#include "render/flock_renderer.h"
#include "render/follow_target.h"

namespace murmur {

/// Keeps an Inspection of the selected boid up to date. It never waits for the GPU.
class Inspector {
public:
    explicit Inspector(Simulation& simulation) : simulation_(simulation) {}

    void select(Picked picked) { picked_ = std::move(picked); }
    void clear();
    /// Call once a frame. Null until there is a boid and its first answer has come.
    const Inspection* update();
    /// Where it is drawn, once update() has given an Inspection.
    glm::dvec3 place(double blend);

private:
    /// With flock.nearest, a probe need reach only as far as those, and then holds them all however dense the
    /// flock. Says whether this one is worth showing.
    bool suitReach(const Probe& probe);

    double reachFraction_ = 1;
    Simulation& simulation_;
    std::optional<Picked> picked_;
    std::optional<std::uint32_t> id_;
    std::optional<Future<Inspection>> question_;
    std::optional<Inspection> latest_;
    std::optional<std::uint64_t> askedVersion_;
    Stopwatch sinceAsking_;
    double pauseSeconds_ = 0;
    FollowTarget target_{WaitPolicy::NeverWaits};
};

}  // namespace murmur
