#include "world/placed_mesh.h"

#include "base/portable_math.h"

namespace murmur {

MeshDistances::MeshDistances(const PlacedMesh& mesh, int dimensions, double cellSide)
    : voxels_(voxelsOf(mesh.corners(), mesh.half(), dimensions, cellSide)),
      distances_(signedDistancesIn(voxels_)) {}

double MeshDistances::from(const Point& place) const {
    Voxels::Cell low{};
    Point within{};
    Point beyond{};
    for (int axis = 0; axis < 3; ++axis) {
        const double wanted = voxels_.placeOf(place, axis) - 0.5;
        const double inTable = std::clamp<double>(wanted, 0, voxels_.size[axis] - 1);
        low[axis] = static_cast<int>(inTable);
        within[axis] = inTable - low[axis];
        beyond[axis] = (wanted - inTable) * voxels_.cell[axis];
    }
    // The grid measures from the centres of surface cells, but the surface may be half a cell nearer.
    double distance = -0.5 * voxels_.cell[0];
    for (int corner = 0; corner < 8; ++corner) {
        Voxels::Cell at = low;
        double weight = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const bool isHigh = (corner >> axis & 1) != 0;
            if (isHigh) at = voxels_.beside(at, axis, 1);
            weight *= isHigh ? within[axis] : 1 - within[axis];
        }
        distance += weight * distances_[voxels_.index(at)];
    }
    return beyond == Point{} ? distance : std::sqrt(distance * distance + dotOf(beyond, beyond));
}

}  // namespace murmur
