#pragma once

#include "sim/simulation.h"

namespace murmur {

struct Difference {
    std::uint64_t step = 0;
    std::uint32_t boid = 0;
    std::array<std::string, 2> backends;
    std::array<std::string, 2> states;

    /// Returns three lines: the step and the boid, then the boid's state on each backend.
    [[nodiscard]] std::string describe() const;
};

/// Finds the first boid whose bits differ between two runs of one scene.
std::optional<Difference> compare(Simulation& first, Simulation& second);

}  // namespace murmur
