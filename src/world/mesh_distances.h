#pragma once

#include "world/placed_mesh.h"
#include "world/voxels.h"

namespace murmur {

/// A grid of signed distances to a mesh.
class MeshDistances {
public:
    MeshDistances(const PlacedMesh& mesh, int dimensions, double cellSide);

    /// Returns the distance, which is negative inside. Near the mesh it is accurate to about a cell, and
    /// outside the grid it is an underestimate.
    [[nodiscard]] double from(const Point& place) const;

private:
    Voxels voxels_;
    std::vector<float> distances_;
};

}  // namespace murmur
