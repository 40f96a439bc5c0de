#pragma once

#include <string>

namespace murmur::platform {

/// Why this thread's last call on a socket failed.
std::string lastSocketError();

}  // namespace murmur::platform
