#include "measure/statistics.h"

#include "base/portable_math.h"
#include "base/text.h"
#include "dialect/scalar_rules.h"

namespace murmur {

std::optional<double> Statistics::total(std::string_view name) const {
    const auto found = std::ranges::find(totals, name, &std::pair<std::string, double>::first);
    return found == totals.end() ? std::nullopt : std::optional(found->second);
}

Names namesOfTotals(const rule::Program* rule) {
    Names names;
    for (std::size_t index = 0; rule != nullptr && index < rule->totals.size(); ++index) {
        std::string name = "total_" + rule->totals[index].name;
        std::ranges::replace(name, '.', '_');
        while (std::ranges::count(names, name) > 0) name += '_';
        names.push_back(name);
    }
    return names;
}

Names namesOfTotalsIn(Scene scene) {
    Names all = namesOfTotals(scene.program());
    const Events events = scene.events;
    for (const Event& event : events.all()) {
        for (const Assignment& change : event.changes) {
            if (isAmong(change.path, "model rule.file rule.text")) scene.assign(change);
        }
        for (const std::string& name : namesOfTotals(scene.program())) {
            if (std::ranges::count(all, name) == 0) all.push_back(name);
        }
    }
    return all;
}

Statistics statisticsFrom(const Totals& totals, const StepInputs& inputs, const World& world,
                          std::uint32_t count) {
    Statistics statistics;
    for (int axis = 0; axis < 3; ++axis)
        statistics.centroid[axis] = world.origin[axis] + world.size[axis] / 2;
    RuleInputs surveyed(inputs);
    surveyed.totals = totals;
    if (inputs.hasRuleTotals()) {
        const std::vector<double> values = valuesOfRuleTotals(surveyed);
        for (std::string& name : namesOfTotals(inputs.rule.get()))
            statistics.totals.emplace_back(std::move(name), values[statistics.totals.size()]);
    }
    if (count == 0) return statistics;

    const auto mean = [&](int channel) { return static_cast<double>(totals[channel]) / count; };
    const auto order = [&](int channel) {
        return std::min(lengthOf({mean(channel), mean(channel + 1), mean(channel + 2)}) / TALLY_UNIT, 1.0);
    };
    statistics.polarization = order(TOTAL_HEADING);
    statistics.milling = order(TOTAL_SPIN);
    statistics.meanSpeed = (mean(TOTAL_SPEED) + mean(TOTAL_FINE_SPEED) / TALLY_UNIT) / TALLY_UNIT *
                           inputs.constants.speedCeiling;
    statistics.meanNeighbors = mean(TOTAL_NEIGHBORS);
    statistics.perched = mean(TOTAL_PERCHED);
    statistics.crowded = mean(TOTAL_CROWDED);

    scalar::withCommonRules(surveyed, [&](auto rules) {
        const auto middle = rules.flockCenter(static_cast<int>(count));
        for (int axis = 0; axis < world.dimensions; ++axis)
            statistics.centroid[axis] = world.decode(middle[axis], axis);
    });
    return statistics;
}

}  // namespace murmur
