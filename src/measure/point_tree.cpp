#include "measure/point_tree.h"

#include <numeric>

#include "base/parallel.h"
#include "base/portable_math.h"

namespace murmur {
namespace {

constexpr std::uint32_t kLeafSize = 12;
/// Bounding boxes are padded by this fraction, so that rounding cannot hide a point.
constexpr double kBoxSlack = 0x1p-48;

}  // namespace

PointTree::PointTree(const Space& space, const std::vector<Point>& points) : space_(space) {
    for (std::uint32_t index = 0; index < points.size(); ++index) entries_.push_back({points[index], index});
    if (!points.empty()) build(0, static_cast<std::uint32_t>(points.size()));
}

std::uint32_t PointTree::build(std::uint32_t begin, std::uint32_t end) {
    Node node{{}, {}, begin, end};
    const auto first = entries_.begin() + begin;
    const auto last = entries_.begin() + end;
    for (int axis = 0; axis < space_.dimensions; ++axis) {
        const auto [low, high] = std::ranges::minmax_element(
            first, last, {}, [axis](const Entry& entry) { return entry.point[axis]; });
        const double width = high->point[axis] - low->point[axis];
        node.middle[axis] = low->point[axis] + width / 2;
        node.half[axis] = width == 0 ? 0 : width / 2 + kBoxSlack * (width + std::abs(node.middle[axis]));
    }
    const auto own = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(node);
    if (end - begin <= kLeafSize) return own;

    const auto widest = std::ranges::max_element(node.half) - node.half.begin();
    const std::uint32_t split = begin + (end - begin) / 2;
    std::ranges::nth_element(first, entries_.begin() + split, last, {},
                             [widest](const Entry& entry) { return entry.point[widest]; });
    build(begin, split);
    const std::uint32_t second = build(split, end);
    nodes_[own].second = second;
    return own;
}

double PointTree::squaredGap(const Node& node, const Point& point) const {
    Point gap = space_.offset(point, node.middle);
    for (int axis = 0; axis < 3; ++axis) gap[axis] = std::max(std::abs(gap[axis]) - node.half[axis], 0.0);
    return dotOf(gap, gap);
}

struct PointTree::Nearest {
    double squared = HUGE_VAL;
    std::uint32_t index = 0;
    Point offset{};
};

void PointTree::findNearest(std::uint32_t node, const Entry& from, Nearest& nearest) const {
    const Node& here = nodes_[node];
    if (here.second == 0) {
        for (std::uint32_t place = here.begin; place < here.end; ++place) {
            const Entry& other = entries_[place];
            const Point offset = space_.offset(from.point, other.point);
            const double squared = dotOf(offset, offset);
            if (other.index != from.index &&
                std::pair(squared, other.index) < std::pair(nearest.squared, nearest.index))
                nearest = {squared, other.index, offset};
        }
        return;
    }
    std::pair nearer(squaredGap(nodes_[node + 1], from.point), node + 1);
    std::pair farther(squaredGap(nodes_[here.second], from.point), here.second);
    if (farther < nearer) std::swap(nearer, farther);
    for (const auto& [gap, child] : {nearer, farther}) {
        // Among points that coincide, any one gives the same offset.
        if (gap <= nearest.squared && nearest.squared > 0) findNearest(child, from, nearest);
    }
}

std::vector<Point> PointTree::offsetsToNearest() const {
    std::vector<Point> offsets(entries_.size());
    parallelFor(entries_.size(), 1024, [&](std::size_t begin, std::size_t end) {
        for (std::size_t place = begin; place < end; ++place) {
            Nearest nearest;
            findNearest(0, entries_[place], nearest);
            offsets[entries_[place].index] = nearest.offset;
        }
    });
    return offsets;
}

/// Runs union-find over pairs of nodes, skipping a pair whose points are already known to be one group.
class PointTree::Linker {
public:
    Linker(const PointTree& tree, double link)
        : tree_(tree),
          linkSquared_(link * link),
          parents_(tree.entries_.size()),
          isOneGroup_(tree.nodes_.size()) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    void linkWithin(std::uint32_t node) {
        const Node& here = tree_.nodes_[node];
        if (here.second == 0) {
            linkLeaves(here, here);
            isOneGroup_[node] = true;
            for (std::uint32_t place = here.begin; place < here.end; ++place)
                isOneGroup_[node] = isOneGroup_[node] && rootAt(place) == rootAt(here.begin);
            return;
        }
        linkWithin(node + 1);
        linkWithin(here.second);
        linkBetween(node + 1, here.second);
        isOneGroup_[node] = areOneGroup(node + 1, here.second);
    }

    std::uint32_t rootOf(std::uint32_t index) {
        while (parents_[index] != index) {
            parents_[index] = parents_[parents_[index]];
            index = parents_[index];
        }
        return index;
    }

private:
    std::uint32_t rootAt(std::uint32_t place) { return rootOf(tree_.entries_[place].index); }

    bool areOneGroup(std::uint32_t a, std::uint32_t b) {
        return isOneGroup_[a] && isOneGroup_[b] &&
               rootAt(tree_.nodes_[a].begin) == rootAt(tree_.nodes_[b].begin);
    }

    void linkLeaves(const Node& a, const Node& b) {
        for (std::uint32_t inA = a.begin; inA < a.end; ++inA) {
            for (std::uint32_t inB = b.begin; inB < b.end; ++inB) {
                const Point offset =
                    tree_.space_.offset(tree_.entries_[inA].point, tree_.entries_[inB].point);
                if (dotOf(offset, offset) > linkSquared_) continue;
                const std::uint32_t first = rootAt(inA);
                const std::uint32_t second = rootAt(inB);
                parents_[std::max(first, second)] = std::min(first, second);
            }
        }
    }

    void linkBetween(std::uint32_t a, std::uint32_t b) {
        const Node& first = tree_.nodes_[a];
        const Node& second = tree_.nodes_[b];
        Node both = first;
        for (int axis = 0; axis < 3; ++axis) both.half[axis] += second.half[axis];
        if (tree_.squaredGap(both, second.middle) > linkSquared_ || areOneGroup(a, b)) return;
        if (first.second == 0 && second.second == 0) return linkLeaves(first, second);
        const bool splitsFirst =
            second.second == 0 || (first.second != 0 && lengthOf(first.half) > lengthOf(second.half));
        if (!splitsFirst) std::swap(a, b);
        linkBetween(a + 1, b);
        linkBetween(tree_.nodes_[a].second, b);
    }

    const PointTree& tree_;
    double linkSquared_;
    std::vector<std::uint32_t> parents_;
    std::vector<bool> isOneGroup_;
};

std::vector<std::uint32_t> PointTree::groups(double link) const {
    Linker linker(*this, link);
    if (!nodes_.empty()) linker.linkWithin(0);
    std::vector<std::uint32_t> roots(entries_.size());
    for (std::uint32_t index = 0; index < roots.size(); ++index) roots[index] = linker.rootOf(index);
    return roots;
}

}  // namespace murmur
