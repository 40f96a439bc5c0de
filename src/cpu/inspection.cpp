#include "cpu/inspection.h"

namespace murmur {

Inspection inspect(Probe probe, const StepInputs& inputs) {
    if (!probe.isFound) return {std::move(probe), {}, 0, 0, {}};
    std::vector<Force> forces;
    std::vector<std::uint32_t> seen;
    // Treat the probe's boids as a small flock of their own, with the subject at index 0.
    std::vector<std::uint32_t> ids = {probe.subject.id};
    probe.subject.index = 0;
    for (Neighbor& other : probe.nearby) {
        other.index = other.id == probe.subject.id ? 0 : static_cast<std::uint32_t>(ids.size());
        ids.push_back(other.id);
    }
    RuleInputs rules = RuleInputs(inputs, std::span<const std::uint32_t>(ids)).forCrowds();
    rules.looks = inputs.hasNeighbors();
    rules.totals = probe.totals;
    rules.explanation = &forces;
    Readings sums;
    rules.sums = &sums;
    const Response response =
        kernelsOf(*inputs.model).respondScalar(rules, probe.subject, probe.nearby, &seen);
    // A probe has neither the cells nor the draw, so what follows from them cannot be shown.
    if (inputs.rule && inputs.rule->gatherReadsCells) sums.clear();
    if (inputs.rule &&
        (inputs.rule->gatherReadsCells || inputs.rule->respondReadsCells || inputs.acts().hasClaims()))
        forces.clear();
    std::ranges::sort(seen);
    std::erase_if(probe.nearby,
                  [&](const NumberedBoid& other) { return !std::ranges::binary_search(seen, other.index); });
    // A backend's order changes every step, and the order in which EXPLAINs run is the compiler's choice.
    std::ranges::sort(probe.nearby, {}, &NumberedBoid::id);
    std::ranges::sort(forces, {}, [](const Force& force) { return std::string_view(force.name); });
    Inspection inspection{std::move(probe), std::move(forces), response.sight, response.separationRadius,
                          std::move(sums)};
    for (std::size_t word = 0; word < inputs.memory.size(); ++word) {
        const rule::NamedNumber& memory = inputs.memory[word];
        inspection.readings.emplace_back(
            "memory." + memory.name, rule::numberIn(memory.type, inspection.probe.subject.boid.state[word]));
    }
    return inspection;
}

}  // namespace murmur
