#include "measure/statistics.h"

#include "base/portable_math.h"
#include "dialect/scalar_rules.h"

namespace murmur {

Statistics statisticsFrom(const Totals& totals, const StepInputs& inputs, const World& world,
                          std::uint32_t count) {
    Statistics statistics;
    for (int axis = 0; axis < 3; ++axis)
        statistics.centroid[axis] = world.origin[axis] + world.size[axis] / 2;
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

    RuleInputs surveyed(inputs);
    surveyed.totals = totals;
    scalar::withCommonRules(surveyed, [&](auto rules) {
        const auto middle = rules.flockCenter(static_cast<int>(count));
        for (int axis = 0; axis < world.dimensions; ++axis)
            statistics.centroid[axis] = world.decode(middle[axis], axis);
    });
    return statistics;
}

}  // namespace murmur
