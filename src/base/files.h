#pragma once

#include <cstdint>
#include <string>

#include "platform/file_system.h"

namespace murmur {

/// In lower case, with its dot.
std::string extensionOf(const Path& path);
Path folderOf(const Path& path);
/// The file that a chain of links ends in, whether or not it exists yet.
Path behindLinks(Path path);

/// Throws InputError if the file is missing, unreadable or longer than `mostMiB`.
std::string readFile(const Path& path, std::uint64_t mostMiB);
/// Up to this many bytes; none unless it is an ordinary file that can be read.
std::string readStartOf(const Path& path, std::size_t bytes);

}  // namespace murmur
