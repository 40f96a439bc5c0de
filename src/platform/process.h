#pragma once

#include <cstdint>

namespace murmur::platform {

std::int64_t processId();

/// For this thread: rounding to nearest, with denormals and no traps.
void useDefaultFloatMode();

}  // namespace murmur::platform
