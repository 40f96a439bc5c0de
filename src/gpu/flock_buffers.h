#pragma once

#include "device/buffer.h"
#include "step/backend.h"

namespace murmur {

/// A flock on the GPU, in the layout of shaders/sim/state.glsl. Every buffer except `ids` is in the order of
/// the last sort.
struct FlockBuffers {
    static constexpr std::size_t kPaintBytes = 8;

    BoidShape shape;
    std::uint32_t count = 0;
    std::uint32_t capacity = 0;
    device::Buffer motion;
    device::Buffer previous;  ///< The motion before the last step.
    device::Buffer tags;
    device::Buffer neighbors;
    device::Buffer state;
    device::Buffer paints;  ///< Each boid's colour and size. It is empty until a rule paints them.
    device::Buffer ids;     ///< By index. It is filled only if `hostIds` lists them.
    BoidIds hostIds;
    double recoveries = device::factOf(device::Fact::Recoveries);

    FlockBuffers() = default;
    FlockBuffers(BoidShape boidShape, std::uint32_t boids);

    static std::size_t motionBytes(int dimensions) { return dimensions == 2 ? 16 : 32; }

    [[nodiscard]] std::size_t stateBytes() const { return shape.stateWords * sizeof(std::uint32_t); }

    /// Throws RunError if the device has been lost and recovered since, which leaves the buffers blank.
    void requireIntact() const;
    /// Copies the current state into new GPU buffers.
    [[nodiscard]] FlockBuffers copy() const;
    void discard();
    /// Uploads the boids from index `count` on. Without a history, they get no last move and no neighbours.
    void append(const Flock& flock, const History* history = nullptr);
    /// `from` is `motion` or `previous`. Both functions wait for the GPU.
    void read(const device::Buffer& from, Flock& flock) const;
    void readNeighbors(std::vector<std::uint32_t>& byIndex) const;
};

/// Returns the size of the output of shaders/sim/probe.comp, with room for `mostNearby` nearby boids.
std::size_t probeBytes(BoidShape shape, std::uint32_t mostNearby);

/// Decodes that output. The caller fills in the totals.
Probe decodeProbe(std::span<const std::uint32_t> words, BoidShape shape);

}  // namespace murmur
