#pragma once

#include "step/step_inputs.h"
#include "world/world.h"

namespace murmur {

/// All are 0 for an empty flock.
struct Statistics {
    double polarization = 0;
    double milling = 0;
    double meanSpeed = 0;      ///< World units a step.
    double meanNeighbors = 0;  ///< Seen during the last step.
    double perched = 0;        ///< A fraction of the boids.
    double crowded = 0;        ///< The fraction of boids in sampled cells, during the last step.
    Point centroid{};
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

/// `inputs` are those that the survey was begun with.
Statistics statisticsFrom(const Totals& totals, const StepInputs& inputs, const World& world, std::uint32_t count);

}  // namespace murmur
