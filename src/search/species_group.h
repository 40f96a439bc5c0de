#pragma once

#include "scene/scene.h"

namespace murmur {

/// Species that flock with each other at the same ranges. They share their grids and are counted together in
/// a crowd, so the ranges of other species do not change how they see each other.
struct SpeciesGroup {
    unsigned species = 0;
    std::int64_t capacity = 0;  ///< The maximum number of boids in the group.
    double reach = 0;
    /// How far each species can see this group's boids; 0 for not at all.
    std::array<double, kMaxSpecies> seenFrom{};
    /// The ranges below `reach` within which some species reacts to this group, longest first.
    std::vector<double> shorterRanges;

    [[nodiscard]] bool holds(std::size_t index) const { return (species >> index & 1) != 0; }
};

std::vector<SpeciesGroup> speciesGroupsOf(const Scene& scene, const Headcount& capacity);
/// Returns one group of all the species, with the longest reach of any.
SpeciesGroup everyoneIn(const Scene& scene, const Headcount& capacity);

/// Returns how far the farthest-seeing boid looks, or 0 for a model without neighbours.
double reachOf(const Scene& scene);

}  // namespace murmur
