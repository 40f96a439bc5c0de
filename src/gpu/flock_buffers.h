#pragma once

#include "gl/objects.h"
#include "step/backend.h"

namespace murmur {

/// A flock on the GPU, laid out as shaders/sim/state.glsl says. All its buffers are in one order.
struct FlockBuffers {
    BoidShape shape;
    std::uint32_t count = 0;
    std::uint32_t room = 0;
    gl::Buffer motion;
    gl::Buffer previous;  ///< The motion before the last step.
    gl::Buffer tags;
    gl::Buffer neighbors;
    gl::Buffer state;
    gl::Buffer colors;  ///< Empty until a rule paints them.

    FlockBuffers() = default;
    FlockBuffers(BoidShape boidShape, std::uint32_t boids);

    static std::size_t motionBytes(int dimensions) { return dimensions == 2 ? 16 : 32; }

    [[nodiscard]] std::size_t stateBytes() const { return shape.stateWords * sizeof(std::uint32_t); }

    /// Of the present state, on the GPU.
    [[nodiscard]] FlockBuffers copy() const;
    void discard();
    /// Adds boids with the next ids. Without a history, they have no past and have seen nobody.
    void append(const Flock& flock, const History* history = nullptr);
    /// From `motion` or `previous`. These wait for the GPU.
    void read(const gl::Buffer& from, Flock& flock) const;
    void readNeighbors(std::vector<std::uint32_t>& byId) const;
};

}  // namespace murmur
