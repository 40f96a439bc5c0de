#include "app/inspector.h"

namespace murmur {

void Inspector::clear() {
    picked_.reset();
    id_.reset();
    question_.reset();
    latest_.reset();
    askedVersion_.reset();
}

const Inspection* Inspector::update() {
    if (const auto answer = picked_ ? picked_->poll() : std::nullopt) {
        clear();
        id_ = *answer;
    }
    if (id_ && *id_ >= simulation_.scene().count()) clear();
    if (!id_) return nullptr;

    const std::uint64_t version = simulation_.flockVersion() + simulation_.sceneVersion();
    // On the CPU this takes a while in a large flock, so each is followed by a pause three times as long.
    constexpr double kLongestPause = 1;
    if (!question_ && askedVersion_ != version && sinceAsking_.seconds() >= pauseSeconds_) {
        sinceAsking_.restart();
        const Later<Probe> probe = simulation_.probe(*id_, reachOf(simulation_.scene()));
        question_ = probe.then(
            [inputs = simulation_.inputs()](Probe found) { return inspect(std::move(found), inputs); });
        pauseSeconds_ = std::min(3 * sinceAsking_.lapSeconds(), kLongestPause);
        askedVersion_ = version;
    }
    if (std::optional<Inspection> answer = question_ ? question_->poll() : std::nullopt) {
        latest_ = std::move(answer);
        question_.reset();
    }
    return latest_ ? &*latest_ : nullptr;
}

glm::dvec3 Inspector::place(double blend) {
    const Point inspected = World(simulation_.scene()).decode(latest_.value().probe.subject.boid.position);
    return pursuit_.placeOf(simulation_, id_, blend).value_or(toGlm(inspected));
}

}  // namespace murmur
