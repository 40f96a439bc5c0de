#include "cpu/inspection.h"

namespace murmur {

Inspection inspect(Probe probe, const StepInputs& inputs) {
    std::vector<Force> forces;
    std::vector<std::uint32_t> seen;
    RuleInputs rules = RuleInputs(inputs).forCrowds();
    rules.totals = probe.totals;
    rules.explanation = &forces;
    const Response response =
        kernelsOf(*inputs.model).respondPlainly(rules, probe.subject, probe.nearby, &seen);
    std::ranges::sort(seen);
    std::erase_if(probe.nearby,
                  [&](const NumberedBoid& other) { return !std::ranges::binary_search(seen, other.id); });
    // A backend's order changes every step, and the order in which EXPLAINs run is the compiler's choice.
    std::ranges::sort(probe.nearby, {}, &NumberedBoid::id);
    std::ranges::sort(forces, {}, [](const Force& force) { return std::string_view(force.name); });
    return {std::move(probe), std::move(forces), response.sight, response.separationRadius};
}

}  // namespace murmur
