#include "render/follow_target.h"

namespace murmur {

TargetSample TargetSample::of(const Probe& probe, const World& world, std::uint64_t step) {
    const Coordinates& position = probe.subject.boid.position;
    return {toGlm(world.decode(position)), toGlm(world.offset(probe.previous, position)), step};
}

glm::dvec3 TargetSample::placeAt(std::uint64_t now, double blend) const {
    // After a jump in a replay, a guess from so long ago would be wild.
    constexpr double kMostStepsReckoned = 30;
    const double since = static_cast<double>(now) - static_cast<double>(step);
    if (since < 0 || since > kMostStepsReckoned) return place;
    return place + (since + blend - 1) * move;
}

void FollowTarget::ask(Simulation& simulation) {
    if (question_ || askedVersion_ == simulation.flockVersion()) return;
    askedVersion_ = simulation.flockVersion();
    const std::uint64_t step = simulation.stepCount();
    if (boid_) {
        question_ =
            simulation.probe(*boid_).then([world = World(simulation.scene()), step](const Probe& probe) {
                return TargetSample::of(probe, world, step);
            });
    } else {
        question_ = simulation.futureStatistics().then([step](const Statistics& statistics) {
            return TargetSample{toGlm(statistics.centroid), {}, step};
        });
    }
}

void FollowTarget::listen(const World& world) {
    if (!question_) return;
    std::optional<TargetSample> answer =
        waitPolicy_ == WaitPolicy::Waits ? question_->wait() : question_->poll();
    if (!answer) return;
    question_.reset();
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
    listen(world);
    ask(simulation);
    listen(world);
    if (!latest_) return std::nullopt;
    return latest_->placeAt(simulation.stepCount(), blend);
}

}  // namespace murmur
