#pragma once

#include <cstdint>
#include <string>

#include "platform/file_system.h"

namespace murmur {

/// Returns the extension in lower case, including its dot.
std::string extensionOf(const Path& path);
Path folderOf(const Path& path);
/// Follows a chain of symbolic links to its final target, which need not exist yet.
Path resolveSymlinks(Path path);

/// Throws InputError if the file is missing, unreadable or longer than `maxMiB`.
std::string readFile(const Path& path, std::uint64_t maxMiB);
/// Reads up to `bytes` bytes. Returns an empty string unless `path` is a readable regular file.
std::string readStartOf(const Path& path, std::size_t bytes);

}  // namespace murmur
