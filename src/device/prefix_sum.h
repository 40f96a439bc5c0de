#pragma once

#include <algorithm>

#include "device/dispatch.h"

namespace murmur::device {

/// An exclusive prefix sum of 32-bit counts, as reduce-then-scan: a single pass would need groups to
/// wait for each other, and OpenGL does not promise that they can.
class PrefixSum {
public:
    explicit PrefixSum(ShaderLibrary& library);

    /// Returns the size that both buffers need.
    static std::size_t bytesFor(std::size_t length);

    /// The counts may go on to `length`. They do so only if the first word of `flag` is not 0.
    struct Extension {
        const Buffer& flag;
        std::size_t length;
    };

    /// `counts` must have texels of uvec4. They are left at 0.
    void run(const Buffer& counts, const Buffer& sums, std::size_t length,
             const std::optional<Extension>& extension = std::nullopt);

    static std::vector<ProgramRecipe> recipes();
    /// Starts both builds, and returns whether they are done.
    bool isReady() { return std::min(reduce_.isReady(), scan_.isReady()); }

private:
    Program reduce_;
    Program scan_;
    Buffer blockTotals_;
};

}  // namespace murmur::device
