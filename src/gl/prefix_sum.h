#pragma once

#include "gl/dispatch.h"

namespace murmur::gl {

/// An exclusive prefix sum of 32-bit counts, as reduce-then-scan: a single pass would need groups to
/// wait for each other, and OpenGL does not promise that they can.
class PrefixSum {
public:
    explicit PrefixSum(ShaderLibrary& library);

    /// How long both buffers must be. The counts past `length` must be 0.
    static std::size_t bytesFor(std::size_t length);
    /// `counts` must have GL_RGBA32UI texels.
    void run(const Buffer& counts, const Buffer& sums, std::size_t length);
    /// For any length up to `mostLength`, which a shader has chosen by putting its groupsFor() in `launches`.
    void run(const Buffer& counts, const Buffer& sums, std::size_t mostLength,
             const std::array<IndirectDispatch, 2>& dispatches);
    /// For each of its two passes.
    static std::array<GLuint, 2> groupsFor(std::size_t length);

    static std::vector<ProgramRecipe> recipes();

private:
    template <class Start>
    void runPasses(const Buffer& counts, const Buffer& sums, std::size_t length, const Start& start);

    Program reduce_;
    Program scan_;
    Buffer blockTotals_;
};

}  // namespace murmur::gl
