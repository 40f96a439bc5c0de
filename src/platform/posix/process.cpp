#include "platform/process.h"

#include <unistd.h>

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

}  // namespace murmur::platform
