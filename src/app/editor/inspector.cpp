#include "app/editor/inspector.h"

namespace murmur {

void Inspector::clear() {
    picked_.reset();
    id_.reset();
    pending_.reset();
    latest_.reset();
    askedVersion_.reset();
    reachFraction_ = 1;
}

bool Inspector::adjustReach(const Probe& probe) {
    constexpr double kShortestFraction = 1e-4;
    const std::int64_t nearest = simulation_.scene()[key::flock_nearest];
    const bool narrows = nearest > 0 && !probe.isWhole && reachFraction_ > kShortestFraction;
    const bool widens =
        probe.isWhole && reachFraction_ < 1 && (nearest == 0 || std::ssize(probe.nearby) < nearest);
    if (narrows) reachFraction_ /= 2;
    if (widens) reachFraction_ = std::min(1.5 * reachFraction_, 1.0);
    if (narrows || widens) askedVersion_.reset();
    return !narrows;
}

const Inspection* Inspector::update() {
    if (const auto answer = picked_ ? picked_->poll() : std::nullopt) {
        clear();
        id_ = *answer;
    }
    if (id_ && !simulation_.mayHave(*id_)) clear();
    if (!id_) return nullptr;

    const std::uint64_t version = simulation_.flockVersion() + simulation_.sceneVersion();
    // Probing a large flock is slow on the CPU, so wait three times as long as it took before the next.
    constexpr double kLongestPause = 1;
    if (!pending_ && askedVersion_ != version && sinceAsking_.seconds() >= pauseSeconds_) {
        sinceAsking_.restart();
        const Future<Probe> probe = simulation_.probe(*id_, reachFraction_ * reachOf(simulation_.scene()));
        StepInputs inputs = simulation_.inputs();
        inputs.constants.flockCount = static_cast<int>(simulation_.recentCount());
        pending_ = probe.then([inputs](Probe found) { return inspect(std::move(found), inputs); });
        pauseSeconds_ = std::min(3 * sinceAsking_.lapSeconds(), kLongestPause);
        askedVersion_ = version;
    }
    if (std::optional<Inspection> answer = pending_ ? pending_->poll() : std::nullopt) {
        pending_.reset();
        if (!answer->probe.isFound) {
            clear();
        } else if (adjustReach(answer->probe)) {
            latest_ = std::move(answer);
        }
    }
    return latest_ ? &*latest_ : nullptr;
}

glm::dvec3 Inspector::place(double blend) {
    const Point inspected = World(simulation_.scene()).decode(latest_.value().probe.subject.boid.position);
    return target_.placeOf(simulation_, id_, blend).value_or(toGlm(inspected));
}

}  // namespace murmur
