#pragma once

#include "step/step_inputs.h"
#include "world/world.h"

namespace murmur {

/// For an empty flock, the centroid is the middle of the world and everything else is 0.
struct Statistics {
    double polarization = 0;
    double milling = 0;
    double meanSpeed = 0;      ///< World units per step.
    double meanNeighbors = 0;  ///< Neighbours seen during the last step.
    double perched = 0;        ///< A fraction of the boids.
    double crowded = 0;        ///< The fraction of boids in sampled cells, during the last step.
    Point centroid{};
    /// The totals of a user's rule, by their names as statistics.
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

/// Returns the names of a rule's totals as statistics, such as "total_place_x". The rule may be null.
Names namesOfTotals(const rule::Program* rule);
/// Returns those of the scene's rule, and of any that its events bring.
Names namesOfTotalsIn(Scene scene);

/// `inputs` must be those that Backend::survey() was given when it computed `totals`.
Statistics statisticsFrom(const Totals& totals, const StepInputs& inputs, const World& world,
                          std::uint32_t count);

}  // namespace murmur
