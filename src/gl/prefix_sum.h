#pragma once

#include "gl/dispatch.h"

namespace murmur::gl {

/// An exclusive prefix sum of 32-bit counts, as reduce-then-scan: a single pass would need groups to
/// wait for each other, and OpenGL does not promise that they can.
class PrefixSum {
public:
    explicit PrefixSum(ShaderLibrary& library);

    /// Returns the size that both buffers need. The counts past `length` must be 0.
    static std::size_t bytesFor(std::size_t length);
    /// `counts` must have GL_RGBA32UI texels. With `dispatches`, `length` is only a maximum: a shader chooses
    /// the actual length by writing its groupsFor() there.
    void run(const Buffer& counts, const Buffer& sums, std::size_t length,
             std::span<const IndirectDispatch> dispatches = {});
    /// Returns the work group count of each of the two passes.
    static std::array<GLuint, 2> groupsFor(std::size_t length);

    static std::vector<ProgramRecipe> recipes();

private:
    Program reduce_;
    Program scan_;
    Buffer blockTotals_;
};

}  // namespace murmur::gl
