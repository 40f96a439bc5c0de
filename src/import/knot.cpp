#include "import/meshes.h"

#include "base/portable_math.h"

namespace murmur {
namespace {

constexpr int kRings = 240;
constexpr int kRingCorners = 28;

double cosineOfTurns(double turns) {
    return sineOfTurns(0.25 - turns);
}

Point knotLineAt(double turns) {
    return {sineOfTurns(turns) + 2 * sineOfTurns(2 * turns),
            2 * cosineOfTurns(2 * turns) - cosineOfTurns(turns), 1.25 * sineOfTurns(3 * turns)};
}

Point unitCross(const Point& a, const Point& b) {
    Point cross = crossOf(a, b);
    const double length = lengthOf(cross);
    for (double& part : cross) part /= length;
    return cross;
}

Point knotCorner(int ring, int corner) {
    const double turns = static_cast<double>(ring % kRings) / kRings;
    const double round = static_cast<double>(corner % kRingCorners) / kRingCorners;
    Point point = knotLineAt(turns);
    Point along = knotLineAt(turns + 1e-4);
    for (int axis = 0; axis < 3; ++axis) along[axis] -= point[axis];
    const Point side = unitCross(along, {0, 0, 1});
    const Point front = unitCross(side, along);
    // It swells in the outer loops, and is slim where it crosses itself.
    const double radius = 0.44 - 0.13 * cosineOfTurns(3 * turns);
    for (int axis = 0; axis < 3; ++axis)
        point[axis] += radius * (side[axis] * cosineOfTurns(round) + front[axis] * sineOfTurns(round));
    return point;
}

}  // namespace

Mesh knotMesh() {
    std::vector<float> corners;
    for (int ring = 0; ring < kRings; ++ring) {
        for (int corner = 0; corner < kRingCorners; ++corner) {
            for (const auto& [onward, round] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
                for (const double part : knotCorner(ring + onward, corner + round))
                    corners.push_back(static_cast<float>(part));
            }
        }
    }
    return fittedMesh(std::move(corners));
}

}  // namespace murmur
