// The tree against a look at every pair.
#include "measure/point_tree.h"

#include <numeric>

#include "base/portable_math.h"
#include "support.h"

namespace murmur::test {
namespace {

/// Clumps of very different sizes, on a lattice for some seeds, which makes ties and points that coincide.
std::vector<Point> clumpsFor(std::uint64_t seed, int dimensions) {
    RandomStream random(seed, RandomStream::Use::Start, 0);
    std::vector<Point> points;
    for (int clump = 0; clump < 6; ++clump) {
        const Point middle = random.inBall(dimensions);
        const double radius = std::pow(10, random.between(-2, 2));
        for (auto left = static_cast<int>(random.between(1, 70)); left > 0; --left) {
            Point& point = points.emplace_back(random.inBall(dimensions));
            for (int axis = 0; axis < dimensions; ++axis) {
                point[axis] = 60 * middle[axis] + radius * point[axis];
                if (seed % 3 == 0) point[axis] = std::round(point[axis]);
            }
        }
    }
    return points;
}

TEST(SeededPointTree, FindsTheNearestAndTheGroupsThatEveryPairGives) {
    constexpr double kLink = 3;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const int dimensions = seed % 2 == 0 ? 2 : 3;
        const Space space{dimensions, seed % 4 < 2 ? Point{} : Point{64, 32, dimensions == 2 ? 0.0 : 48.0}};
        const std::vector<Point> points = clumpsFor(seed, dimensions);
        std::vector<Point> nearest(points.size(), {HUGE_VAL, 0, 0});
        std::vector<std::uint32_t> groups(points.size());
        std::iota(groups.begin(), groups.end(), 0);
        for (std::size_t from = 0; from < points.size(); ++from) {
            for (std::size_t to = 0; to < points.size(); ++to) {
                const Point offset = space.offset(points[from], points[to]);
                if (from != to && dotOf(offset, offset) < dotOf(nearest[from], nearest[from]))
                    nearest[from] = offset;
                const std::uint32_t first = std::min(groups[from], groups[to]);
                const std::uint32_t second = std::max(groups[from], groups[to]);
                if (first != second && lengthOf(offset) <= kLink) std::ranges::replace(groups, second, first);
            }
        }
        const PointTree tree(space, points);
        EXPECT_EQ(tree.offsetsToNearest(), nearest) << seed;
        EXPECT_EQ(tree.groups(kLink), groups) << seed;
    }
}

}  // namespace
}  // namespace murmur::test
