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

bool cellsChangeMeaning(const Scene& before, const Scene& after) {
    return before.cellLayout() != after.cellLayout() ||
           !std::ranges::equal(before.cellFields(), after.cellFields()) ||
           (after.hasCells() && (before.origin() != after.origin() || before.size() != after.size()));
}

void carryCells(const CellState& from, const Scene& before, CellState& to, const Scene& after) {
    // For each place along each axis, this has the old place under its middle, or -1 outside the old world.
    std::array<std::vector<int>, 3> under;
    for (int axis = 0; axis < 3; ++axis) {
        for (int place = 0; place < to.grid.counts[axis]; ++place) {
            const double middle =
                after.origin()[axis] + (place + 0.5) * after.size()[axis] / to.grid.counts[axis];
            const double fraction =
                axis < after.dimensions() ? (middle - before.origin()[axis]) / before.size()[axis] : 0;
            under[axis].push_back(
                fraction >= 0 && fraction < 1 ? static_cast<int>(fraction * from.grid.counts[axis]) : -1);
        }
    }
    for (int field = 0; field < to.grid.fields; ++field) {
        const auto found = std::ranges::find(before.cellFields(), after.cellFields()[field]);
        if (found == before.cellFields().end()) continue;
        const std::span old = from.field(found - before.cellFields().begin());
        std::uint32_t* next = to.field(field).data();
        for (const int z : under[2]) {
            for (const int y : under[1]) {
                for (const int x : under[0]) {
                    if (std::min({x, y, z}) >= 0)
                        *next = old[(z * from.grid.counts[1] + y) * from.grid.counts[0] + x];
                    ++next;
                }
            }
        }
    }
}

}  // namespace

bool needsCarryingOver(const Scene& before, const Scene& after) {
    return World(before) != World(after) || rateMatters(before, after) ||
           stateChangesMeaning(before, after) || cellsChangeMeaning(before, after);
}

void carryOver(Flock& flock, const Scene& before, const Scene& after, const Population& population) {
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
    if (cellsChangeMeaning(before, after)) {
        carried.cells = population.startCells();
        carryCells(flock.cells, before, carried.cells, after);
    } else {
        carried.cells = std::move(flock.cells);
    }
    carried.ids = std::move(flock.ids);
    flock = std::move(carried);
}

}  // namespace murmur
