#include "measure/statistics.h"

#include "base/portable_math.h"
#include "base/text.h"
#include "dialect/scalar_rules.h"

namespace murmur {

std::optional<double> Statistics::total(std::string_view name) const {
    const auto found = std::ranges::find(totals, name, &std::pair<std::string, double>::first);
    return found == totals.end() ? std::nullopt : std::optional(found->second);
}

Names namesOfTotals(const Scene& scene) {
    Names names;
    const auto add = [&](std::string name) {
        std::ranges::replace_if(
            name, [](char letter) { return std::string_view(".- '").find(letter) != std::string_view::npos; },
            '_');
        while (std::ranges::count(names, name) > 0) name += '_';
        names.push_back(name);
    };
    for (std::size_t species = 0; scene.hasLife() && species < scene.species.size(); ++species)
        add("count_" + scene.speciesName(species));
    for (std::size_t index = 0; scene.program() != nullptr && index < scene.program()->totals.size(); ++index)
        add("total_" + scene.program()->totals[index].name);
    return names;
}

Names namesOfTotalsIn(Scene scene) {
    Names all = namesOfTotals(scene);
    const Events events = scene.events;
    for (const Event& event : events.all()) {
        for (const Assignment& change : event.changes) {
            if (isAmong(change.path, "model rule.file rule.text")) scene.assign(change);
        }
        for (const std::string& name : namesOfTotals(scene)) {
            if (std::ranges::count(all, name) == 0) all.push_back(name);
        }
    }
    return all;
}

Statistics statisticsFrom(const Totals& totals, const StepInputs& inputs, const Scene& scene) {
    const World world(scene);
    const auto ofSpecies = std::span(totals).subspan(TOTAL_OF_SPECIES, kMaxSpecies);
    const auto count = static_cast<std::uint32_t>(std::reduce(ofSpecies.begin(), ofSpecies.end()));
    Statistics statistics;
    statistics.count = count;
    for (int axis = 0; axis < 3; ++axis)
        statistics.centroid[axis] = world.origin[axis] + world.size[axis] / 2;
    RuleInputs surveyed(inputs);
    surveyed.totals = totals;
    std::vector<double> values(ofSpecies.begin(),
                               ofSpecies.begin() + (scene.hasLife() ? std::ssize(scene.species) : 0));
    if (inputs.hasRuleTotals()) std::ranges::copy(valuesOfRuleTotals(surveyed), std::back_inserter(values));
    for (std::string& name : namesOfTotals(scene))
        statistics.totals.emplace_back(std::move(name), values[statistics.totals.size()]);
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
