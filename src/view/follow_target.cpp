#include "view/follow_target.h"

namespace murmur {

TargetSample TargetSample::of(const Probe& probe, const World& world, std::uint64_t step) {
    const Coordinates& position = probe.subject.boid.position;
    return {toGlm(world.decode(position)), toGlm(world.offset(probe.previous, position)), step, probe.isFound,
            probe.subject.boid.species};
}

glm::dvec3 TargetSample::placeAt(std::uint64_t now, double blend) const {
    // After a seek in a replay, extrapolating from an old sample would be far off.
    constexpr double kMaxStepsExtrapolated = 30;
    const double since = static_cast<double>(now) - static_cast<double>(step);
    if (since < 0 || since > kMaxStepsExtrapolated) return place;
    return place + (since + blend - 1) * move;
}

void FollowTarget::request(Simulation& simulation) {
    if (pending_ || requestedVersion_ == simulation.flockVersion()) return;
    requestedVersion_ = simulation.flockVersion();
    const std::uint64_t step = simulation.stepCount();
    if (boid_) {
        pending_ =
            simulation.probe(*boid_).then([world = World(simulation.scene()), step](const Probe& probe) {
                return TargetSample::of(probe, world, step);
            });
    } else {
        pending_ = simulation.futureStatistics().then([step](const Statistics& statistics) {
            return TargetSample{toGlm(statistics.centroid), {}, step};
        });
    }
}

void FollowTarget::receive(const World& world) {
    if (!pending_) return;
    std::optional<TargetSample> answer =
        waitPolicy_ == WaitPolicy::Waits ? pending_->wait() : pending_->poll();
    if (!answer) return;
    pending_.reset();
    if (!boid_ && latest_ && answer->step > latest_->step) {
        const Point moved =
            world.offset(world.encode(toPoint(latest_->place)), world.encode(toPoint(answer->place)));
        answer->move = toGlm(moved) / static_cast<double>(answer->step - latest_->step);
    }
    latest_ = answer;
}

std::optional<glm::dvec3> FollowTarget::placeOf(Simulation& simulation, std::optional<std::uint32_t> boid,
                                                double blend) {
    if (boid != boid_) {
        *this = FollowTarget(waitPolicy_);
        boid_ = boid;
    }
    const World world(simulation.scene());
    receive(world);
    request(simulation);
    receive(world);
    if (!latest_ || !latest_->isFound) return std::nullopt;
    return latest_->placeAt(simulation.stepCount(), blend);
}

}  // namespace murmur
