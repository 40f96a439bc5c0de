#pragma once

#include "rule/graph.h"

namespace murmur::rule {

struct Result {
    std::size_t index;
    Node value;
};

/// The steps that the results need, in order, each with its registers. With `isOfPairs`, those that depend on
/// the pair come last, along with the results.
Listing schedule(const Graph& graph, const std::vector<Result>& results, bool isOfPairs);

}  // namespace murmur::rule
