#include "sim/population.h"

#include <cmath>

#include "base/portable_math.h"

namespace murmur {
namespace {

bool stateChangesMeaning(const Scene& before, const Scene& after) {
    if (&before.model() == &after.model()) return !std::ranges::equal(before.memory(), after.memory());
    return before.stateWords() + after.stateWords() > 0;
}

/// A number of a rule's memory stays if the new rule has one of the same name and type. All else starts at 0.
auto carriedState(const BoidState& boid, std::span<const rule::NamedNumber> before,
                  std::span<const rule::NamedNumber> after) {
    decltype(boid.state) state{};
    for (std::size_t word = 0; word < after.size(); ++word) {
        const auto found = std::ranges::find(before, after[word]);
        if (found != before.end()) state[word] = boid.state[found - before.begin()];
    }
    return state;
}

bool rateMatters(const Scene& before, const Scene& after) {
    return before.model().isPerSecond && after.model().isPerSecond &&
           before[key::world_rate] != after[key::world_rate];
}

}  // namespace

bool needsCarryingOver(const Scene& before, const Scene& after) {
    return World(before) != World(after) || rateMatters(before, after) || stateChangesMeaning(before, after);
}

void carryOver(Flock& flock, const Scene& before, const Scene& after) {
    const World from(before);
    const World to(after);
    const double longer = rateMatters(before, after) ? before[key::world_rate] / after[key::world_rate] : 1;
    const bool rearranges = stateChangesMeaning(before, after);
    const std::span<const rule::NamedNumber> memoryBefore = before.memory();
    const std::span<const rule::NamedNumber> memoryAfter = after.memory();
    Flock carried(BoidShape::of(after), flock.count());
    for (std::uint32_t index = 0; index < flock.count(); ++index) {
        BoidState boid = flock[index];
        if (rearranges) boid.state = carriedState(boid, memoryBefore, memoryAfter);
        if (from != to) boid.position = to.encode(from.decode(boid.position));
        if (longer != 1) {
            for (float& part : boid.velocity)
                part = flushedToZero(std::clamp(part * longer, -kFastest, kFastest));
            boid.rest =
                static_cast<std::uint32_t>(std::min<double>(std::ceil(boid.rest / longer), INDEX_MASK));
        }
        carried.set(index, boid);
    }
    carried.ids = std::move(flock.ids);
    flock = std::move(carried);
}

}  // namespace murmur
