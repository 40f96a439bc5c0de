#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "gl/objects.h"
#include "gl/program.h"

namespace murmur::gl {

/// As in shaders/sim/threads.glsl.
constexpr std::uint32_t kGroupSize = 256;

/// Groups for this many threads, folded onto a second axis past the 65,535 that one is promised.
std::array<GLuint, 3> groupsFor(std::size_t threads);

/// Groups that a shader has decided on.
struct IndirectDispatch {
    const Buffer& groups;
    std::size_t offset;
};

/// Threads from `first` up to `end` that may each take long; see inBatches().
struct LongWork {
    std::size_t first;
    std::size_t end;
    double workEach;

    /// The threads in each of its pieces.
    [[nodiscard]] std::size_t batchSize() const;
};

/// Every compute launch goes through these three, which end with a barrier for each way that this program
/// reads what shaders write. They run the program in use.
void dispatch(const char* label, std::size_t threads);
void dispatch(const char* label, IndirectDispatch indirect);
/// The shader includes sim/batch.glsl. If there is a `launch`, it has the groups for one piece, or none.
void dispatchInBatches(const char* label, const Program& program, const LongWork& work,
                       std::optional<IndirectDispatch> indirect = std::nullopt);

}  // namespace murmur::gl
