#pragma once

#include <cfenv>
#include <cstdint>

namespace murmur::platform {

std::int64_t processId();

/// While this object exists, the calling thread rounds to nearest, with denormals enabled and no traps.
/// Threads that it starts meanwhile inherit that mode.
class DefaultFloatMode {
public:
    DefaultFloatMode();
    ~DefaultFloatMode();
    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

private:
    std::fenv_t callers_{};
    [[maybe_unused]] unsigned callersVectorMode_ = 0;  ///< Used on systems whose fenv_t omits the SSE mode.
};

}  // namespace murmur::platform
