#pragma once

#include <cfenv>
#include <cstdint>

namespace murmur::platform {

std::int64_t processId();

/// While it lives, this thread rounds to nearest, with denormals and no traps. So do threads that start
/// meanwhile.
class DefaultFloatMode {
public:
    DefaultFloatMode();
    ~DefaultFloatMode();
    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

private:
    std::fenv_t callers_{};
    [[maybe_unused]] unsigned callersVectorMode_ = 0;  ///< Where fenv_t leaves it out.
};

}  // namespace murmur::platform
