#pragma once

#include "gpu/flock_buffers.h"
#include "world/obstacle.h"

namespace murmur {

/// The obstacles that are static and visible.
struct Scenery {
    std::shared_ptr<const ObstacleField> field;  ///< Null if it would be empty.
    std::vector<Obstacle> meshes;                ///< In 3D these are drawn directly, not from the field.

    bool operator==(const Scenery&) const = default;
};

/// The pairs of indices that view.links joins.
struct LinkBuffer {
    device::Buffer pairs;
    std::size_t count = 0;
};

/// Everything the renderer needs about one moment of a run. The references must stay valid until it is drawn.
struct Frame {
    const Scene& scene;
    const FlockBuffers& flock;
    const Scenery& scenery;
    std::uint64_t step = 0;
    double blend = 1;                                 ///< 0 is the previous state, and 1 the current one.
    std::uint64_t run = 0;                            ///< Trails start again when this changes.
    std::shared_ptr<const Terrain> terrain;           ///< Null if the ground is hidden or flat.
    std::shared_ptr<const ShapeField> coloringShape;  ///< As coloringShapeOf() gives it.
    /// Finding the links reads the flock back, so it waits until they are drawn.
    std::function<const LinkBuffer&()> links;
};

}  // namespace murmur
