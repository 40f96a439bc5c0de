#pragma once

#include <cfenv>
#include <cstdint>
#include <string>

#include "platform/non_copyable.h"

namespace murmur::platform {

std::int64_t processId();

/// While this object exists, the calling thread rounds to nearest, with denormals enabled and no traps.
/// Threads that it starts meanwhile inherit that mode.
class DefaultFloatMode : NonCopyable {
public:
    DefaultFloatMode();
    ~DefaultFloatMode();

private:
    std::fenv_t callers_{};
    [[maybe_unused]] unsigned callersVectorMode_ = 0;  ///< Used on systems whose fenv_t omits the SSE mode.
};

/// Describes why this thread's last socket call failed.
std::string lastSocketError();

/// Remembers which process created it. A child of fork() inherits its parent's objects but not its threads.
class ProcessMark {
public:
    [[nodiscard]] bool isInherited() const { return processId() != process_; }

private:
    std::int64_t process_ = processId();
};

}  // namespace murmur::platform
