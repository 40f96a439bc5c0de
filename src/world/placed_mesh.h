#pragma once

#include "scene/attachment.h"
#include "world/voxels.h"

namespace murmur {

/// A mesh, scaled and rotated about the origin. In 2D it is viewed from +z with y up, and has no depth.
class PlacedMesh {
public:
    /// Scales the mesh to just fit a box with these sides, then rotates it by yaw, pitch and roll.
    PlacedMesh(SharedAttachment mesh, const Point& sides, const Point& degrees, int dimensions);

    /// Returns three vertices for each triangle.
    [[nodiscard]] std::vector<Point> corners() const;
    /// Returns the half extents of its bounding box.
    [[nodiscard]] Point half() const;

    bool operator==(const PlacedMesh&) const = default;

private:
    SharedAttachment mesh_;
    std::array<Point, 3> axes_{};  ///< The mesh's own axes, after scaling and rotation.
};

/// Returns whether the mesh is watertight: its triangles meet edge to edge, leaving no hole.
bool isClosed(const Mesh& mesh);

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
