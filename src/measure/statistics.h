#pragma once

#include "step/step_inputs.h"
#include "world/world.h"

namespace murmur {

/// For an empty flock, the centroid is the middle of the world and everything else is 0.
struct Statistics {
    std::uint32_t count = 0;
    double polarization = 0;
    double milling = 0;
    double meanSpeed = 0;      ///< World units per step.
    double meanNeighbors = 0;  ///< Neighbours seen during the last step.
    double perched = 0;        ///< A fraction of the boids.
    double crowded = 0;        ///< The fraction of boids in sampled cells, during the last step.
    Point centroid{};
    /// The statistics that a user's rule adds, by name.
    std::vector<std::pair<std::string, double>> totals;

    /// Returns nothing if the rule has no such total.
    [[nodiscard]] std::optional<double> total(std::string_view name) const;
};

struct StatisticColumn {
    const char* name;
    double Statistics::*value;
};

constexpr std::array<StatisticColumn, 6> kStatisticColumns = {{{"polarization", &Statistics::polarization},
                                                               {"milling", &Statistics::milling},
                                                               {"mean_speed", &Statistics::meanSpeed},
                                                               {"mean_neighbors", &Statistics::meanNeighbors},
                                                               {"perched", &Statistics::perched},
                                                               {"crowded", &Statistics::crowded}}};

/// Returns the names of the statistics that the scene's rule adds. With births or deaths, each species has
/// one such as "count_sheep". The rule's totals follow, such as "total_place_x".
Names namesOfTotals(const Scene& scene);
/// Returns those of the scene's rule, and of any that its events bring.
Names namesOfTotalsIn(Scene scene);

/// `inputs` must be those that Backend::survey() was given when it computed `totals`.
Statistics statisticsFrom(const Totals& totals, const StepInputs& inputs, const Scene& scene);

}  // namespace murmur
