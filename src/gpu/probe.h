#pragma once

#include "step/backend.h"

namespace murmur {

/// Returns the size of the output of shaders/sim/probe.comp, with room for `mostNearby` nearby boids.
std::size_t probeBytes(BoidShape shape, std::uint32_t mostNearby);

/// Decodes that output. The caller fills in the totals.
Probe decodeProbe(std::span<const std::uint32_t> words, BoidShape shape);

}  // namespace murmur
