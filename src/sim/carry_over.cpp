#include "sim/carry_over.h"

#include <cmath>

#include "sim/portable_math.h"

namespace murmur {
namespace {

bool losesState(const Scene& before, const Scene& after) {
    return &before.model() != &after.model() && before.model().stateWords + after.model().stateWords > 0;
}

bool rateMatters(const Scene& before, const Scene& after) {
    return before.model().isPerSecond && after.model().isPerSecond &&
           before[key::world_rate] != after[key::world_rate];
}

}  // namespace

bool needsCarryingOver(const Scene& before, const Scene& after) {
    return World(before) != World(after) || rateMatters(before, after) || losesState(before, after);
}

void carryOver(Flock& flock, const Scene& before, const Scene& after) {
    const World from(before);
    const World to(after);
    const double longer = rateMatters(before, after) ? before[key::world_rate] / after[key::world_rate] : 1;
    const bool startsAfresh = losesState(before, after);
    Flock carried(BoidShape::of(after), flock.count());
    for (std::uint32_t id = 0; id < flock.count(); ++id) {
        BoidState boid = flock[id];
        if (startsAfresh) boid.state = {};
        if (from != to) boid.position = to.encode(from.decode(boid.position));
        if (longer != 1) {
            for (float& part : boid.velocity)
                part = flushedToZero(std::clamp(part * longer, -kFastest, kFastest));
            boid.rest = static_cast<std::uint32_t>(std::min<double>(std::ceil(boid.rest / longer), ID_MASK));
        }
        carried.set(id, boid);
    }
    flock = std::move(carried);
}

}  // namespace murmur
