#include "import/meshes.h"

#include <list>

#include "base/error.h"
#include "base/portable_math.h"
#include "base/text.h"

namespace murmur {
namespace {

/// The limit on point-in-triangle tests for a whole mesh, which is about a second's work.
constexpr double kMaxWork = 1e8;

Point between(const Point& from, const Point& to) {
    return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

Point normalOfFace(std::span<const Point> corners) {
    Point normal{};
    for (std::size_t index = 2; index < corners.size(); ++index) {
        const Point part =
            crossOf(between(corners[0], corners[index - 1]), between(corners[0], corners[index]));
        for (int axis = 0; axis < 3; ++axis) normal[axis] += part[axis];
    }
    return normal;
}

}  // namespace

/// Uses ear clipping (Meisters, 1975): a convex corner is cut off if its triangle holds no reflex corner.
std::vector<std::size_t> Triangulator::split(std::span<const Point> corners) {
    const std::size_t count = corners.size();
    const Point normal = normalOfFace(corners);
    const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
        return dotOf(crossOf(between(corners[a], corners[b]), between(corners[b], corners[c])), normal);
    };
    // Skip repeated corners, such as one that closes a ring, because they hide which way the edge turns.
    std::vector<std::size_t> ring;
    for (std::size_t index = 0; index < count; ++index) {
        if (count == 3 || corners[index] != corners[(index + count - 1) % count]) ring.push_back(index);
    }
    if (ring.size() < 3) return {0, 1, 2};
    std::vector<std::size_t> reflex;
    for (std::size_t at = 0; at < ring.size(); ++at) {
        if (turn(ring[(at + ring.size() - 1) % ring.size()], ring[at], ring[(at + 1) % ring.size()]) < 0)
            reflex.push_back(ring[at]);
    }
    std::list<std::size_t> left(ring.begin(), ring.end());
    // A convex quad is split along its shorter diagonal, which matters if it is not flat.
    if (count == 4 && reflex.empty() &&
        lengthOf(between(corners[0], corners[2])) >= lengthOf(between(corners[1], corners[3])))
        return {0, 1, 3, 1, 2, 3};

    std::vector<std::size_t> triangles;
    for (std::size_t tried = 0; left.size() >= 3;) {
        const std::size_t a = left.front();
        const std::size_t b = *std::next(left.begin());
        const std::size_t c = *std::next(left.begin(), 2);
        const auto isInside = [&](std::size_t other) {
            const Point& place = corners[other];
            return place != corners[a] && place != corners[b] && place != corners[c] &&
                   turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
        };
        work_ += static_cast<double>(reflex.size()) + 1;
        if (work_ > kMaxWork || static_cast<double>(reflex.size()) * static_cast<double>(count) > kMaxWork)
            throw InputError("a face with {} corners is too intricate to split; export the mesh as triangles",
                             withCommas(count));
        // A face that crosses itself may have no ear.
        if (tried > left.size() || (turn(a, b, c) >= 0 && std::ranges::none_of(reflex, isInside))) {
            triangles.insert(triangles.end(), {a, b, c});
            left.erase(std::next(left.begin()));
            std::erase(reflex, b);
            tried = 0;
        } else {
            left.splice(left.end(), left, left.begin());
            ++tried;
        }
    }
    return triangles;
}

std::vector<float> triangulated(std::span<const Point> points, std::span<const std::size_t> faceSizes) {
    std::vector<float> corners;
    Triangulator triangulator;
    for (const std::size_t size : faceSizes) {
        for (const std::size_t corner : triangulator.split(points.first(size))) {
            for (const double number : points[corner]) corners.push_back(static_cast<float>(number));
        }
        points = points.subspan(size);
    }
    return corners;
}

}  // namespace murmur
