#pragma once

#include <map>
#include <string>

#include "platform/file_system.h"

namespace murmur::platform {

/// Returns the environment variables that move a window to a stronger GPU than the one driving the screen, as
/// on a hybrid laptop, or nothing if there is no such GPU. `cards` is the sysfs folder that lists GPUs.
std::map<std::string, std::string> settingsForStrongGpu(const Path& cards = "/sys/class/drm");

}  // namespace murmur::platform
