#pragma once

#include <vector>

#include "base/files.h"

namespace murmur {

/// Returns the files last opened or saved in any window, newest first, omitting those that no longer exist.
std::vector<Path> readRecentFiles();
/// Throws if the list cannot be written.
void addRecentFile(const Path& file);

}  // namespace murmur
