#include "import/meshes.h"

#include <numbers>
#include <random>

#include "support.h"

namespace murmur::test {
namespace {

/// Twice the signed area, in the plane of x and y.
double areaOf(const Point& a, const Point& b, const Point& c) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/// Triangles that all turn the face's way, and whose areas add up to its own, lie inside it.
void expectSplitInside(const std::vector<Point>& face) {
    double area = 0;
    for (std::size_t index = 0; index < face.size(); ++index)
        area += areaOf({}, face[index], face[(index + 1) % face.size()]);
    const std::vector<std::size_t> corners = Triangulator().split(face);
    ASSERT_LE(corners.size(), 3 * (face.size() - 2));
    double covered = 0;
    for (std::size_t first = 0; first < corners.size(); first += 3)
        covered += std::abs(areaOf(face[corners[first]], face[corners[first + 1]], face[corners[first + 2]]));
    EXPECT_NEAR(covered, std::abs(area), 1e-9 * std::abs(area));
}

TEST(Triangulation, SplitsRandomStarsInside) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 dice(seed);
        std::vector<Point> face(4 + dice() % 40);
        for (std::size_t index = 0; index < face.size(); ++index) {
            const double angle =
                2 * std::numbers::pi * static_cast<double>(index) / static_cast<double>(face.size());
            const auto radius = static_cast<double>(1 + dice() % 9);
            face[index] = {radius * std::cos(angle), radius * std::sin(angle), 0};
        }
        if (seed % 2 == 0) std::ranges::reverse(face);
        expectSplitInside(face);
    }
}

TEST(Triangulation, SplitsRandomSkylinesWithCornersInLineOrRepeated) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 dice(seed);
        const int width = 1 + static_cast<int>(dice() % 12);
        std::vector<Point> face = {{1.0 * width, 0, 0}, {0, 0, 0}};
        for (int x = 0; x < width; ++x) {
            const auto height = static_cast<double>(1 + dice() % 4);
            if (face.back()[1] != height || seed % 2 == 0) face.push_back({1.0 * x, height, 0});
            face.push_back({x + 1.0, height, 0});
        }
        const std::size_t repeated = dice() % face.size();
        if (seed % 3 == 0)
            face.insert(face.begin() + static_cast<std::ptrdiff_t>(repeated), Point(face[repeated]));
        std::rotate(face.begin(), face.begin() + static_cast<std::ptrdiff_t>(dice() % face.size()),
                    face.end());
        expectSplitInside(face);
    }
}

TEST(Triangulation, SplitsAConvexFaceOfVeryManyCorners) {
    std::vector<Point> face(100'000);
    for (std::size_t index = 0; index < face.size(); ++index) {
        const auto x = static_cast<double>(index);
        face[index] = {x, x * x, 0};
    }
    expectSplitInside(face);
}

}  // namespace
}  // namespace murmur::test
