#include "search/species_group.h"

#include <bit>

namespace murmur {
namespace {

/// A range gets a grid of its own only if it is below this fraction of the next longer range.
constexpr double kDistinctRange = 0.9;

/// What the search needs to know of one species.
struct Looker {
    Relations relations;
    double reach = 0;
    double shortReach = 0;
    double fear = 0;

    Looker(const Scene& scene, std::size_t species) : relations(scene.relationsOf(species)) {
        const Model& model = scene.model();
        const SpeciesKeys keys = scene.keysOf(species);
        reach = model.reach ? (*model.reach)(keys) : 0;
        shortReach = model.shortReach != nullptr ? model.shortReach(keys) : 0;
        const double given = keys[key::species_fear_radius];
        fear = given > 0 ? given : reach;
    }

    [[nodiscard]] double reachInto(unsigned species) const {
        const bool sees = ((relations.flocks | relations.chases) & species) != 0;
        return std::max(sees ? reach : 0, (relations.flees & species) != 0 ? fear : 0);
    }
};

std::vector<Looker> lookersOf(const Scene& scene) {
    std::vector<Looker> lookers;
    for (std::size_t species = 0; species < scene.speciesCount(); ++species)
        lookers.emplace_back(scene, species);
    return lookers;
}

/// Chasing adds no range, because a hunter's sight must not change how its prey see each other.
std::vector<double> rangesBelowReach(const SpeciesGroup& group, const std::vector<Looker>& lookers) {
    std::vector<double> ranges;
    for (const Looker& looker : lookers) {
        if ((looker.relations.flocks & group.species) != 0)
            ranges.insert(ranges.end(), {looker.reach, looker.shortReach});
        if ((looker.relations.flees & group.species) != 0) ranges.push_back(looker.fear);
    }
    std::ranges::sort(ranges, std::greater());
    std::vector<double> distinct;
    for (const double range : ranges) {
        const double longer = distinct.empty() ? group.reach : distinct.back();
        if (range > 0 && range < kDistinctRange * longer) distinct.push_back(range);
    }
    return distinct;
}

}  // namespace

std::vector<SpeciesGroup> speciesGroupsOf(const Scene& scene, const Headcount& capacity) {
    const std::vector<Looker> lookers = lookersOf(scene);
    std::vector<SpeciesGroup> speciesGroups;
    for (std::size_t species = 0; species < lookers.size(); ++species) {
        const Looker& own = lookers[species];
        auto group = std::ranges::find_if(speciesGroups, [&](const SpeciesGroup& other) {
            const Looker& first = lookers[std::countr_zero(other.species)];
            return (own.relations.flocks & other.species) != 0 &&
                   (first.relations.flocks >> species & 1) != 0 && own.reach == first.reach &&
                   own.shortReach == first.shortReach;
        });
        if (group == speciesGroups.end()) group = speciesGroups.emplace(group);
        group->species |= 1U << species;
        group->capacity += capacity[species];
        group->reach = own.reach;
    }
    for (SpeciesGroup& group : speciesGroups) {
        for (std::size_t species = 0; species < lookers.size(); ++species)
            group.seenFrom[species] = lookers[species].reachInto(group.species);
        if (group.reach == 0) group.reach = std::ranges::max(group.seenFrom);
        group.shorterRanges = rangesBelowReach(group, lookers);
    }
    return speciesGroups;
}

SpeciesGroup everyoneIn(const Scene& scene, const Headcount& capacity) {
    const std::vector<Looker> lookers = lookersOf(scene);
    SpeciesGroup everyone;
    everyone.species = (1U << lookers.size()) - 1;
    everyone.capacity = totalOf(capacity);
    for (std::size_t species = 0; species < lookers.size(); ++species) {
        everyone.seenFrom[species] = lookers[species].reachInto(everyone.species);
        everyone.reach = std::max({everyone.reach, lookers[species].reach, everyone.seenFrom[species]});
    }
    return everyone;
}

double reachOf(const Scene& scene) {
    return scene.model().hasNeighbors() ? everyoneIn(scene, {}).reach : 0;
}

}  // namespace murmur
