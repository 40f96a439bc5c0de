// This part of Simulation carries out what a command does to the boids and the cells.
#include "base/overloaded.h"
#include "base/text.h"
#include "sim/simulation.h"

namespace murmur {
namespace {

std::uint32_t requireBoid(const Flock& flock, std::uint32_t id) {
    const std::optional<std::uint32_t> index = flock.indexOf(id);
    if (!index) throw InputError("there is no boid {}", id);
    return *index;
}

/// Throws InputError for an index that is not there, or is given twice.
std::vector<std::uint32_t> highestFirst(const RemoveBoids& remove, std::uint32_t count) {
    std::vector<std::uint32_t> indices = remove.indices;
    std::ranges::sort(indices, std::greater{});
    if (!indices.empty() && indices.front() >= count)
        throw InputError("there is no boid {}; the flock has {}, numbered from 0", indices.front(), count);
    if (const auto twice = std::ranges::adjacent_find(indices); twice != indices.end())
        throw InputError("boid {} is given twice", *twice);
    return indices;
}

/// Returns whether the command gives a species a count, even if that is the one that the scene had.
bool setsCountOf(std::size_t species, const Command& command, const Scene& before, const Scene& after) {
    const auto namesIt = [&](const Assignment& change) {
        return change.path == parameterOf(key::flock_count).key ||
               after.canonical(change.path) ==
                   fmt::format("species.{}.{}", species, parameterOf(key::species_count).key);
    };
    const auto* set = std::get_if<SetValues>(&command);
    return before.headcount()[species] != after.headcount()[species] ||
           (set != nullptr && std::ranges::any_of(set->changes, namesIt));
}

/// With births or deaths, a species keeps the boids that it has, unless the command sets its count.
Headcount countsAfter(const Command& command, Headcount counts, const Scene& before, const Scene& after) {
    for (std::size_t species = 0; species < counts.size(); ++species) {
        if (species >= after.speciesCount() || setsCountOf(species, command, before, after))
            counts[species] = after.headcount()[species];
    }
    return counts;
}

}  // namespace

void Simulation::followScene(const Command& command, const Prepared& next, Population& population) {
    const Scene& after = next.scene;
    const Headcount listed = scene().headcount();
    bool setsCount = listed != after.headcount();
    for (std::size_t species = 0; after.hasLife() && species < after.speciesCount(); ++species)
        setsCount = setsCount || setsCountOf(species, command, scene(), after);
    if (!needsCarryingOver(scene(), after) && !setsCount && scene().speciesCount() <= after.speciesCount() &&
        scene().hasLife() == after.hasLife() && scene().capacity() == after.capacity())
        return;
    Flock changed = flock();
    carryOver(changed, scene(), after, population);
    population.standOn(changed.cells);
    Headcount wanted = after.headcount();
    if (after.hasLife()) {
        wanted = countsAfter(command, changed.headcount(), scene(), after);
    } else if (!scene().hasLife() && after.ruleChoosesSpecies() &&
               scene().speciesCount() <= after.speciesCount()) {
        wanted = changedAlike(changed.headcount(), listed, wanted);
    }
    if (totalOf(wanted) > after.capacity())
        throw InputError("flock.capacity would be {}, and the flock has {}; lower its count first",
                         withCommas(after.capacity()), counted(totalOf(wanted), "boid"))
            .about(Cause::Other, "flock.capacity");
    state_.replace(population.resized(changed, wanted));
}

void Simulation::changeBoids(const Command& command, const Prepared& next) {
    Population population(next.scene, next.inputs, step_);
    const bool makesBoids =
        std::holds_alternative<Spawn>(command) || std::holds_alternative<ReplaceBoid>(command);
    if (makesBoids && next.inputs.rule && next.inputs.rule->startReadsCells)
        population.standOn(flock().cells);
    const auto rewrite = [&](const auto& edit) {
        Flock changed = flock();
        edit(changed);
        state_.replace(std::move(changed));
    };
    const auto requireRoomFor = [&](std::uint32_t added) {
        if (added > next.scene.capacity() - count())
            throw InputError("the flock has {}, and {} more would be past flock.capacity, which is {}",
                             counted(count(), "boid"), withCommas(added), withCommas(next.scene.capacity()))
                .about(Cause::Other, "flock.capacity");
    };
    const auto replace = [&](const ReplaceBoid& which) {
        const std::uint32_t index = requireBoid(roster(), which.id);
        rewrite([&](Flock& boids) { boids.set(index, population.fresh(which.id, boids.speciesAt(index))); });
    };
    const auto write = [&](const WriteBoids& given) {
        if (given.boids.count() != count())
            throw InputError("the arrays hold {} boids, and the flock has {}", given.boids.count(), count());
        rewrite([&](Flock& boids) {
            std::ranges::copy(given.boids.words(), boids.words().begin());
            if (given.boids.cells.grid.fields > 0) boids.cells = given.boids.cells;
        });
    };
    const auto add = [&](const AddBoids& given) {
        requireRoomFor(given.boids.count());
        state_.append(given.boids);
    };
    const auto spawn = [&](const Spawn& ball) {
        requireRoomFor(ball.count);
        state_.appendOnBackend(population.spawn(ball, roster().nextId()));
    };
    std::visit(
        Overloaded{[&](const RemoveBoids& remove) { state_.remove(highestFirst(remove, count())); },
                   [&](const ReuseIds&) { rewrite([](Flock& boids) { boids.reuseIds(); }); }, add, replace,
                   write, spawn, [&](const auto& /*other*/) { followScene(command, next, population); }},
        command);
}

/// A rule may have changed the boids' species, so the scene's counts follow a change and not the flock.
void Simulation::recount(Scene& after, const Command& command) {
    if (after.hasLife()) return;
    const Headcount listed = scene().headcount();
    const auto actual = [&] { return scene().ruleChoosesSpecies() ? flock().headcount() : listed; };
    if (scene().hasLife()) {
        // The boids stay when their rule loses its births and deaths. If none are left, the scene's come
        // back.
        if (count() > 0) after.setHeadcount(countsAfter(command, flock().headcount(), scene(), after));
    } else if (const auto* remove = std::get_if<RemoveBoids>(&command)) {
        Headcount removed{};
        for (const std::uint32_t index : highestFirst(*remove, count())) ++removed[flock().speciesAt(index)];
        after.setHeadcount(changedAlike(listed, removed, {}));
    } else if (const auto* write = std::get_if<WriteBoids>(&command);
               write != nullptr && write->boids.count() == count()) {
        after.setHeadcount(changedAlike(listed, actual(), write->boids.headcount()));
    } else if (scene().ruleChoosesSpecies() && !after.ruleChoosesSpecies() &&
               scene().speciesCount() <= after.speciesCount()) {
        after.setHeadcount(changedAlike(actual(), listed, after.headcount()));
    }
}

Future<Probe> Simulation::probe(std::uint32_t id, std::optional<double> reach) {
    if (!scene().hasLife()) requireBoid(roster(), id);
    std::optional<Future<Probe>> probe;
    threads_.run([&] { probe = loadedBackend().probe(inputs().looking(), id, reach); });
    return std::move(*probe);
}

}  // namespace murmur
