#pragma once

#include "scene/scene.h"

namespace murmur {

/// Species that flock with each other at the same ranges. They share their grids, and are counted together in
/// a crowd; so no other species' ranges change how they see each other.
struct SpeciesGroup {
    unsigned species = 0;
    std::int64_t capacity = 0;  ///< The most boids that it may hold.
    double reach = 0;
    /// How far each species looks at them; 0 for not at all.
    std::array<double, kMostSpecies> seenFrom{};
    /// The distances below `reach` within which some rule heeds them, longest first.
    std::vector<double> shorterRanges;

    [[nodiscard]] bool holds(std::size_t index) const { return (species >> index & 1) != 0; }
};

std::vector<SpeciesGroup> speciesGroupsOf(const Scene& scene, const Headcount& capacity);
/// All species as one, with the longest reach of any.
SpeciesGroup everyoneIn(const Scene& scene, const Headcount& capacity);

/// How far the farthest-seeing boid looks; 0 for a model without neighbours.
double reachOf(const Scene& scene);

}  // namespace murmur
