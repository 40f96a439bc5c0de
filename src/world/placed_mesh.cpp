#include "world/placed_mesh.h"

#include "base/portable_math.h"

namespace murmur {
namespace {

/// Rotates anticlockwise, as seen from the positive end of the axis.
void turnAbout(int axis, double degrees, Point& point) {
    if (degrees == 0) return;
    const double sine = sineOfTurns(degrees / 360);
    const double cosine = sineOfTurns(0.25 - degrees / 360);
    const double first = point[(axis + 1) % 3];
    const double second = point[(axis + 2) % 3];
    point[(axis + 1) % 3] = first * cosine - second * sine;
    point[(axis + 2) % 3] = first * sine + second * cosine;
}

}  // namespace

PlacedMesh::PlacedMesh(SharedAttachment mesh, const Point& sides, const Point& degrees, int dimensions)
    : mesh_(std::move(mesh)) {
    const Point& own = std::get<Mesh>(*mesh_).half;
    // A side along which the mesh is flat sets no limit, however small it is.
    constexpr double kThinnest = 1e-6;
    double scale = std::ranges::max(sides) / kThinnest;
    for (int axis = 0; axis < 3; ++axis) {
        // A 2D box is as deep as its longer side, since a turn may bring the mesh's depth into view.
        const double side = axis < dimensions ? sides[axis] : std::max(sides[0], sides[1]);
        if (own[axis] > kThinnest) scale = std::min(scale, side / (2 * own[axis]));
    }
    for (int axis = 0; axis < 3; ++axis) {
        Point& turned = axes_[axis];
        turned[axis] = scale;
        turnAbout(2, degrees[2], turned);
        turnAbout(0, degrees[1], turned);
        turnAbout(1, degrees[0], turned);
        if (dimensions == 2) turned = {turned[0], -turned[1], 0};
    }
}

std::vector<Point> PlacedMesh::corners() const {
    const std::vector<float>& numbers = std::get<Mesh>(*mesh_).corners;
    std::vector<Point> corners(numbers.size() / 3);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis) corners[i / 3][axis] += axes_[i % 3][axis] * numbers[i];
    }
    return corners;
}

Point PlacedMesh::half() const {
    Point half{};
    for (int own = 0; own < 3; ++own) {
        for (int axis = 0; axis < 3; ++axis)
            half[axis] += std::abs(axes_[own][axis]) * std::get<Mesh>(*mesh_).half[own];
    }
    return half;
}

bool isClosed(const Mesh& mesh) {
    using Corner = std::array<float, 3>;
    const auto cornerAt = [&](std::size_t index) {
        return Corner{mesh.corners[3 * index], mesh.corners[3 * index + 1], mesh.corners[3 * index + 2]};
    };
    std::vector<std::pair<Corner, Corner>> edges;
    for (std::size_t index = 0; index < mesh.corners.size() / 3; ++index) {
        const Corner from = cornerAt(index);
        const Corner to = cornerAt(index % 3 == 2 ? index - 2 : index + 1);
        if (from != to) edges.emplace_back(std::min(from, to), std::max(from, to));
    }
    std::ranges::sort(edges);
    for (std::size_t index = 0; index < edges.size(); index += 2) {
        if (index + 1 == edges.size() || edges[index] != edges[index + 1]) return false;
    }
    return true;
}

}  // namespace murmur
