#pragma once

#include "scene/attachment.h"

namespace murmur {

/// A mesh, scaled and turned about the origin. In 2D it is seen from +z with y up the picture, and its depth
/// is 0.
class PlacedMesh {
public:
    /// It just fits a box with these sides, before it is turned by a yaw, a pitch and a roll.
    PlacedMesh(SharedAttachment mesh, const Point& sides, const Point& degrees, int dimensions);

    /// Three for each triangle.
    [[nodiscard]] std::vector<Point> corners() const;
    /// Half the sides of a box round it.
    [[nodiscard]] Point half() const;

    bool operator==(const PlacedMesh&) const = default;

private:
    SharedAttachment mesh_;
    std::array<Point, 3> axes_{};  ///< Where the mesh's own lie, at their new length.
};

/// Whether the triangles meet edge to edge all round, with no hole.
bool isClosed(const Mesh& mesh);

}  // namespace murmur
