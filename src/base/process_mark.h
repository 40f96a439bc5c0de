#pragma once

#include "platform/process.h"

namespace murmur {

/// Remembers the process that made it. A child of fork() has its parent's objects, but none of its threads.
class ProcessMark {
public:
    [[nodiscard]] bool isInherited() const { return platform::processId() != process_; }

private:
    std::int64_t process_ = platform::processId();
};

}  // namespace murmur
