#pragma once

// The reference's search for one boid, which looks at every other.

#include "dialect/scalar_rules.h"
#include "step/backend.h"

namespace murmur::scalar {

/// Returns the squared distance of the k-th nearest neighbour that the model uses.
template <class R>
float lastOfNearest(R& rules, const typename R::Senses& senses, const std::vector<typename R::Pair>& pairs) {
    std::vector<float> distances(rules.search.nearest, FARTHEST);
    for (const auto& pair : pairs) {
        if (R::isHeeded(rules, senses, pair)) distances.push_back(pair.squaredDistance);
    }
    const auto last = distances.begin() + rules.search.nearest - 1;
    std::ranges::nth_element(distances, last);
    return *last;
}

/// Returns the pairs that are in range, and that flock.nearest does not hide.
template <class R>
std::vector<typename R::Pair> pairsInRange(R& rules, const typename R::Boid& boid,
                                           const typename R::Senses& senses,
                                           std::span<const Neighbor> others) {
    const auto unitsPerQuantum = rules.vecOf(rules.constants.unitsPerQuantum);
    const float widestSquared = rules.widestSquared(senses.ranges);
    std::vector<typename R::Pair> pairs;
    for (const Neighbor& neighbor : others) {
        const auto other = toRules(rules, neighbor.boid, neighbor.index);
        auto pair = rules.pairOf(unitsPerQuantum, boid.position, other, other.tag != boid.tag);
        if (pair.squaredDistance >= widestSquared) continue;
        rules.weigh(pair, rules.search.grids[rules.gridOf(other.tag, neighbor.sampleInfo)],
                    neighbor.sampleInfo);
        pairs.push_back(pair);
    }
    const float lastSquared = rules.has(FEATURE_NEAREST) ? lastOfNearest(rules, senses, pairs) : FARTHEST;
    std::erase_if(pairs,
                  [&](const auto& pair) { return !rules.isAmongNearest(pair, senses.ranges, lastSquared); });
    return pairs;
}

}  // namespace murmur::scalar
