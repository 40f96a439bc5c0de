#pragma once

#include "step/flock.h"

namespace murmur {

constexpr std::size_t kMaxLinks = 2'000'000;

/// The pairs of boids that view.links joins.
struct Links {
    using Pair = std::array<std::uint32_t, 2>;

    std::vector<Pair> pairs;  ///< These are indices, in an order that depends only on the flock.
    bool isWhole = true;      ///< False if there were too many, so that each boid got only its share.
};

/// Finds the pairs that are nearer than `reach`, though not across a wrapped edge. It takes time in
/// proportion to the boids and the links, however they are spread.
Links linksOf(const Flock& flock, const World& world, double reach, std::size_t most = kMaxLinks);

}  // namespace murmur
