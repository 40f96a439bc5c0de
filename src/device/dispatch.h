#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "device/buffer.h"
#include "device/program.h"

namespace murmur::device {

/// This must match shaders/sim/threads.glsl.
constexpr std::uint32_t kGroupSize = 256;

/// Returns the work group counts for `threads`. A second axis is used past OpenGL's guaranteed 65,535.
std::array<std::uint32_t, 3> groupsFor(std::size_t threads);

/// The location of work group counts that a shader has written.
struct IndirectDispatch {
    const Buffer& groups;
    std::size_t offset;
};

/// Threads that may be too much work for one dispatch; see inBatches().
struct BatchedWork {
    std::size_t threads;
    double workEach;

    /// Returns the number of threads per batch.
    [[nodiscard]] std::size_t batchSize() const;
};

/// Every compute dispatch goes through these functions. They run the program in use, and then issue a
/// memory barrier for every way in which murmur reads shader output.
void dispatch(const char* label, std::size_t threads);
void dispatch(const char* label, const IndirectDispatch& indirect);
/// The shader must include sim/batch.glsl. `indirect`, if given, holds the groups for one batch, or zero.
void dispatchInBatches(const char* label, const Program& program, const BatchedWork& work,
                       std::optional<IndirectDispatch> indirect = std::nullopt);

}  // namespace murmur::device
