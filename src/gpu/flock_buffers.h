#pragma once

#include "device/dispatch.h"
#include "step/backend.h"

namespace murmur {

/// Mirrors the head of the buffer that shaders/life/census.glsl describes.
struct CensusWords {
    std::uint32_t count = 0;
    std::uint32_t measuringShift = 0;
    std::uint32_t nextId = 0;
    std::uint32_t refusals = 0;
    std::array<std::uint32_t, 3> groups{};
};

/// The step measures the work of each boid whose slot is a multiple of this power of two.
inline std::uint32_t measuringShiftFor(std::uint32_t boids) {
    return std::bit_width(boids / MEASURED_BOIDS);
}

/// A flock on the GPU, in the layout of shaders/sim/state.glsl. Every buffer except `ids` is in the order of
/// the last sort.
struct FlockBuffers {
    static constexpr std::size_t kPaintBytes = 8;

    BoidShape shape;
    /// If this is true, steps change the count and the ids, so `hostIds` is out of date. Only `census` then
    /// has the count; `count` is an upper bound on it, and `recentCount` is what it was some steps ago.
    bool isLiving = false;
    std::uint32_t count = 0;
    std::uint32_t recentCount = 0;
    std::uint32_t capacity = 0;
    device::Buffer census;
    device::Buffer motion;
    device::Buffer previous;  ///< The motion before the last step.
    device::Buffer tags;
    device::Buffer neighbors;
    device::Buffer state;
    device::Buffer paints;  ///< Each boid's colour and size. It is empty until a rule paints them.
    device::Buffer ids;     ///< By index. It is filled only if hasIds().
    BoidIds hostIds;
    CellLayout grid;
    device::Buffer cells;
    device::Buffer cellPaints;  ///< A CellPaint for each cell. It is empty until a rule paints them.
    double recoveries = device::factOf(device::Fact::Recoveries);

    FlockBuffers() = default;
    FlockBuffers(BoidShape boidShape, std::uint32_t boids);

    static std::size_t motionBytes(int dimensions) { return dimensions == 2 ? 16 : 32; }

    [[nodiscard]] std::size_t stateBytes() const { return shape.stateWords * sizeof(std::uint32_t); }

    [[nodiscard]] bool hasIds() const { return isLiving || !hostIds.byIndex.empty(); }

    /// These run the program in use, with a thread for each boid.
    void dispatch(const char* label) const;
    void dispatchInBatches(const char* label, const device::Program& program, double workEach) const;

    /// Throws RunError if the device has been lost and recovered since, which leaves the buffers blank.
    void requireIntact() const;
    /// Copies the current state into new GPU buffers.
    [[nodiscard]] FlockBuffers copy() const;
    void discard();
    /// Uploads the boids from index `count` on. Without a history, they get no last move and no neighbours.
    void append(const Flock& flock, const History* history = nullptr);
    [[nodiscard]] Future<Census> fetchCensus() const;
    /// These two wait for the GPU.
    void read(Flock& flock) const;
    void readHistory(History& history) const;
};

/// Returns the size of the output of shaders/sim/probe.comp, with room for `mostNearby` nearby boids.
std::size_t probeBytes(BoidShape shape, std::uint32_t mostNearby);

/// Decodes that output. The caller fills in the totals.
Probe decodeProbe(std::span<const std::uint32_t> words, BoidShape shape);

}  // namespace murmur
