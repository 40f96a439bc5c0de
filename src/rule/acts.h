#pragma once

#include "rule/builtins/builtins.h"

namespace murmur::rule {

/// Holds the results by which respond's acts take effect.
struct ActResults {
    Acts acts;
    Numbers ofClaim;
    Numbers ofRespond;
    Numbers child;  ///< The caller makes this Boid's results.
};

/// Merges the calls of each kind of act. Throws Mistake if one that is allowed once a step could be made
/// twice, or if a claim depends on the draw.
ActResults resultsOf(Graph& graph, const std::vector<Act>& calls);

}  // namespace murmur::rule
