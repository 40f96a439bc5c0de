#pragma once

#include "gpu/flock_buffers.h"

namespace murmur {

/// All that drawing knows of a run at one moment. What it refers to must last until it has been drawn.
struct Frame {
    const Scene& scene;
    const FlockBuffers& flock;
    std::uint64_t step = 0;
    std::uint64_t run = 0;                       ///< Trails start again when this changes.
    std::shared_ptr<const Terrain> terrain;      ///< Null where there is none to draw, or it is a plain.
    std::shared_ptr<const ObstacleField> field;  ///< Null without obstacles.
};

}  // namespace murmur
