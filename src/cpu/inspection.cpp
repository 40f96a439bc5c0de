#include "cpu/inspection.h"

#include "dialect/user_rule_state.h"

namespace murmur {

Inspection inspect(Probe probe, const StepInputs& inputs) {
    std::vector<Force> forces;
    std::vector<std::uint32_t> seen;
    RuleInputs rules = RuleInputs(inputs).forCrowds();
    rules.looks = inputs.hasNeighbors();
    rules.totals = probe.totals;
    rules.explanation = &forces;
    std::vector<double> sums;
    rules.sums = &sums;
    const Response response =
        kernelsOf(*inputs.model).respondPlainly(rules, probe.subject, probe.nearby, &seen);
    std::ranges::sort(seen);
    std::erase_if(probe.nearby,
                  [&](const NumberedBoid& other) { return !std::ranges::binary_search(seen, other.id); });
    // A backend's order changes every step, and the order in which EXPLAINs run is the compiler's choice.
    std::ranges::sort(probe.nearby, {}, &NumberedBoid::id);
    std::ranges::sort(forces, {}, [](const Force& force) { return std::string_view(force.name); });
    Inspection inspection{std::move(probe), std::move(forces), response.sight, response.separationRadius, {}};
    for (std::size_t sum = 0; sum < sums.size(); ++sum)
        inspection.readings.emplace_back("sums." + inputs.rule->sums[sum].name, sums[sum]);
    const std::span<const rule::NamedNumber> memory =
        inputs.rule ? inputs.rule->memory : memoryOf(*inputs.model);
    for (std::size_t word = 0; word < memory.size(); ++word) {
        const auto& [name, type] = memory[word];
        inspection.readings.emplace_back("memory." + name,
                                         numberInMemory(type, inspection.probe.subject.boid.state[word]));
    }
    return inspection;
}

}  // namespace murmur
