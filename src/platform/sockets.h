#pragma once

#include <string>

namespace murmur::platform {

/// Describes why this thread's last socket call failed.
std::string lastSocketError();

}  // namespace murmur::platform
