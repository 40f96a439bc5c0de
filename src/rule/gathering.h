#pragma once

#include "rule/stages.h"

namespace murmur::rule {

/// Returns the value of Sums or Totals as a function is given it: scalars that can be added to, and slots
/// for pick().
Numbers emptySums(Graph& graph, const Type& type, const Type* neighbor);

/// Returns all that has been added to a sum, as one amount.
Node amountIn(Graph& graph, Node sum);

/// Turns what gather has left in its Sums into the effects of one pair, and says where respond finds them.
class Gathering {
public:
    /// Fills in the layout of the sums in `listings`. The graph must outlive this.
    Gathering(Graph& graph, const Checked& rule, const Numbers& sums, Listings& listings);

    /// Returns the value of Sums in respond's graph.
    Numbers readIn(Graph& respond) const;
    /// Returns gather's listing, which keeps of a picked neighbour only what is read later.
    Listing listing();

private:
    /// Says how one scalar of Sums is kept. A float that only counts is kept as an int.
    struct Storage {
        enum class Kind { RealSum, WholeWord, RealBits };

        Kind kind;
        std::uint32_t index;
    };

    /// Holds effects that change nothing while `trigger` is 0 or false.
    struct Contribution {
        Node trigger;
        Numbers effects;
    };

    void addSum(Node sum, const std::string& name);
    void addPick(std::span<const Node> slot, const std::string& name);
    Effects splitAt(Node radius) const;

    Graph& graph_;
    const Checked& rule_;
    Listings& listings_;
    std::vector<Storage> storage_;
    std::vector<Contribution> contributions_;
};

}  // namespace murmur::rule
