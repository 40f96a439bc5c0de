#include "platform/process.h"

#include <unistd.h>

#include <cfenv>

namespace murmur::platform {

std::int64_t processId() {
    return getpid();
}

void useDefaultFloatMode() {
    std::fesetenv(FE_DFL_ENV);
}

}  // namespace murmur::platform
