#pragma once

#include "platform/process.h"

namespace murmur {

/// Remembers which process created it. A child of fork() inherits its parent's objects but not its threads.
class ProcessMark {
public:
    [[nodiscard]] bool isInherited() const { return platform::processId() != process_; }

private:
    std::int64_t process_ = platform::processId();
};

}  // namespace murmur
