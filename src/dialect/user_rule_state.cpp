#include "dialect/rule_inputs.h"

#include "base/parallel.h"
#include "dialect/scalar_rules.h"

namespace murmur {
namespace scalar::interpreting {
namespace {

#include "dialect/rule_operations.inl"
#define RULES_NAME Interpreter
#define RULES_FILE "dialect/rule_interpreter.inl"
#include "dialect/rule_struct.inl"
#undef RULES_FILE

template <class Visit>
auto withInterpreter(const RuleInputs& inputs, const Visit& visit) {
    if (inputs.dimensions == 2) return visit(Interpreter<2, rule::kMaxMemory>{inputs});
    return visit(Interpreter<3, rule::kMaxMemory>{inputs});
}

}  // namespace
}  // namespace scalar::interpreting

BoidState startedByRule(const StepInputs& inputs, std::uint32_t id, const BoidState& boid) {
    return scalar::interpreting::withInterpreter(RuleInputs(inputs, {&id, 1}), [&](auto rules) {
        const auto started = rules.changedBy(inputs.rule->start.value(), scalar::toRules(rules, boid, 0));
        return scalar::fromRules(rules, started, boid);
    });
}

void paintByRule(const StepInputs& inputs, const Flock& flock, std::vector<std::uint32_t>& colors) {
    colors.assign(flock.count(), 0);
    parallelFor(flock.count(), 1024, [&](std::size_t begin, std::size_t end) {
        scalar::interpreting::withInterpreter(RuleInputs(inputs, flock.ids.byIndex), [&](auto rules) {
            for (auto index = static_cast<std::uint32_t>(begin); index < end; ++index) {
                rules.subject = scalar::toRules(rules, flock[index], index);
                rules.template run<false>(inputs.rule->color.value());
                for (int channel = 0; channel < 3; ++channel) {
                    const float level = std::clamp(std::bit_cast<float>(rules.results[channel]), 0.0F, 1.0F);
                    colors[index] |= std::lrint(255 * level) << 8 * channel;
                }
            }
        });
    });
}

}  // namespace murmur
