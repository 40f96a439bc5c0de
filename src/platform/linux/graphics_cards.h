#pragma once

#include <map>
#include <string>

#include "platform/file_system.h"

namespace murmur::platform {

/// The environment variables that send a window to a stronger GPU than the one that drives the screen, as on
/// a hybrid laptop. Empty if there is none. `cards` is Linux's list of them.
std::map<std::string, std::string> settingsForStrongGpu(const Path& cards = "/sys/class/drm");

}  // namespace murmur::platform
