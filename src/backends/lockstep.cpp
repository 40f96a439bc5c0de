#include "backends/checks.h"

namespace murmur {

std::string Difference::describe() const {
    return fmt::format("{0} and {1} first differ at step {2}, boid {3}:\n  {0}: {4}\n  {1}: {5}", backends[0],
                       backends[1], step, boid, states[0], states[1]);
}

std::optional<Difference> compare(Simulation& first, Simulation& second) {
    const std::optional<std::uint32_t> index = firstDifference(first.flock(), second.flock());
    if (!index) return std::nullopt;
    const auto stateIn = [&](Simulation& run) {
        return *index < run.flock().count() ? describe(run.flock()[*index], World(run.scene())) : "missing";
    };
    return Difference{first.stepCount(),
                      *index < first.count() ? first.flock().ids[*index] : *index,
                      {std::string(first.backend().name()), std::string(second.backend().name())},
                      {stateIn(first), stateIn(second)}};
}

}  // namespace murmur
