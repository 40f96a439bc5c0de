#pragma once

#include <unistd.h>

namespace murmur {

/// Remembers the process that made it. A child of fork() has its parent's objects, but none of its threads.
class ProcessMark {
public:
    [[nodiscard]] bool isInherited() const { return getpid() != process_; }

private:
    pid_t process_ = getpid();
};

}  // namespace murmur
