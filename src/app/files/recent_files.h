#pragma once

#include <vector>

#include "base/files.h"

namespace murmur {

/// The files that were last opened or saved in any window, the latest first. Those that have gone are left
/// out.
std::vector<Path> readRecentFiles();
/// Throws if the list cannot be written.
void addRecentFile(const Path& file);

}  // namespace murmur
