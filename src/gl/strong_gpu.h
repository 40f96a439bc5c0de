#pragma once

#include <map>
#include <string>

#include "base/files.h"

namespace murmur::gl {

/// The environment variables that send a window to a stronger GPU than the one that drives the screen, as on
/// a hybrid laptop. Empty if there is none. `cards` is Linux's list of them.
std::map<std::string, std::string> settingsForStrongGpu(const Path& cards = "/sys/class/drm");

}  // namespace murmur::gl
