#pragma once

#include "rule/graph.h"

namespace murmur::rule {

struct Result {
    std::size_t index;
    Node value;
};

/// Orders the steps that the results need, and allocates their registers. With `isOfPairs`, the steps that
/// depend on the pair come last, along with the results.
Listing schedule(const Graph& graph, const std::vector<Result>& results, bool isOfPairs);

}  // namespace murmur::rule
