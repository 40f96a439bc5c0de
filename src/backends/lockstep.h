#pragma once

#include "sim/simulation.h"

namespace murmur {

struct Difference {
    std::uint64_t step = 0;
    std::uint32_t boid = 0;
    std::array<std::string, 2> backends;
    std::array<std::string, 2> states;

    /// Three lines: the step and the boid, then its state on each backend.
    [[nodiscard]] std::string describe() const;
};

/// The first boid whose bits differ between two runs of one scene.
std::optional<Difference> compare(Simulation& first, Simulation& second);

}  // namespace murmur
