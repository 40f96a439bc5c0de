#pragma once

#include "world/placed_mesh.h"
#include "world/voxels.h"

namespace murmur {

/// How far places are from a mesh, in a table of cells.
class MeshDistances {
public:
    MeshDistances(const PlacedMesh& mesh, int dimensions, double cellSide);

    /// Negative inside, and within about a cell of the truth near the mesh. Past the table it errs on the low
    /// side.
    [[nodiscard]] double from(const Point& place) const;

private:
    Voxels voxels_;
    std::vector<float> distances_;
};

}  // namespace murmur
