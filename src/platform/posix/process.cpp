#include "platform/process.h"

#include <unistd.h>
#include <cerrno>
#include <cstring>

namespace murmur::platform {

std::int64_t processId() {
    return getpid();
}

DefaultFloatMode::DefaultFloatMode() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
}

DefaultFloatMode::~DefaultFloatMode() {
    std::fesetenv(&callers_);
}

std::string lastSocketError() {
    return std::strerror(errno);
}

}  // namespace murmur::platform
