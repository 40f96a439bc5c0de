#pragma once

#include "measure/animals.h"

namespace murmur {

/// A k-d tree, whose searches stay fast however unevenly the points are spread. General libraries lack
/// wrapped space, and find groups only by listing every link, which in a dense clump is every pair.
class PointTree {
public:
    PointTree(const Space& space, const std::vector<Point>& points);

    /// Returns each point's offset to its nearest neighbour; the lowest index wins a tie. Needs two points.
    [[nodiscard]] std::vector<Point> offsetsToNearest() const;
    /// Returns, for each point, the lowest index connected to it by a chain of links no longer than `link`.
    [[nodiscard]] std::vector<std::uint32_t> groups(double link) const;

private:
    struct Entry {
        Point point;
        std::uint32_t index;
    };
    /// A node's first child is the next element of `nodes_`.
    struct Node {
        Point middle{};
        Point half{};
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t second = 0;  ///< The index of the second child, or 0 in a leaf.
    };
    struct Nearest;
    class Linker;

    std::uint32_t build(std::uint32_t begin, std::uint32_t end);
    [[nodiscard]] double squaredGap(const Node& node, const Point& point) const;
    void findNearest(std::uint32_t node, const Entry& from, Nearest& nearest) const;

    Space space_;
    std::vector<Entry> entries_;
    std::vector<Node> nodes_;
};

}  // namespace murmur
