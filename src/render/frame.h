#pragma once

#include "gpu/flock_buffers.h"
#include "world/obstacle.h"

namespace murmur {

/// The obstacles that stand still and are not hidden.
struct Scenery {
    std::shared_ptr<const ObstacleField> field;  ///< Null if it would be empty.
    std::vector<Obstacle> meshes;  ///< In 3D these are drawn as they are, and not from the field.

    bool operator==(const Scenery&) const = default;
};

/// All that drawing knows of a run at one moment. What it refers to must last until it has been drawn.
struct Frame {
    const Scene& scene;
    const FlockBuffers& flock;
    const Scenery& scenery;
    std::uint64_t step = 0;
    double blend = 1;                        ///< From the previous state, 0, to the present one, 1.
    std::uint64_t run = 0;                   ///< Trails start again when this changes.
    std::shared_ptr<const Terrain> terrain;  ///< Null where there is none to draw, or it is a plain.
};

}  // namespace murmur
