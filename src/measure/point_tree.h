#pragma once

#include "measure/animals.h"

namespace murmur {

/// A k-d tree, whose searches stay quick however unevenly the points lie. General libraries offer neither
/// wrapped space nor groups without listing every link, which in a dense clump is every pair.
class PointTree {
public:
    PointTree(const Space& space, const std::vector<Point>& points);

    /// For each point, the offset to the nearest other; of several as near, to the first. It needs two
    /// points.
    [[nodiscard]] std::vector<Point> offsetsToNearest() const;
    /// For each point, the first of those that it is connected to by links of at most this length.
    [[nodiscard]] std::vector<std::uint32_t> groups(double link) const;

private:
    struct Entry {
        Point point;
        std::uint32_t index;
    };
    /// Its first child follows it.
    struct Node {
        Point middle{};
        Point half{};
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t second = 0;  ///< 0 in a leaf.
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
