#pragma once

#include "step/backend.h"

namespace murmur {

/// The size of what shaders/sim/probe.comp writes, with room for this many nearby boids.
std::size_t probeBytes(BoidShape shape, std::uint32_t mostNearby);

/// All but the totals.
Probe decodeProbe(std::span<const std::uint32_t> words, BoidShape shape);

}  // namespace murmur
