#pragma once

// What the standard library does not offer, or not alike on every system. A failure sets errno.

#include <cstdio>
#include <filesystem>
#include <memory>
#include <vector>

namespace murmur {

/// Its string() and its constructors speak UTF-8 on every system. Its c_str() does not.
using Path = std::filesystem::path;

}  // namespace murmur

namespace murmur::platform {

struct FileCloser {
    void operator()(std::FILE* file) const { (void)std::fclose(file); }
};
/// Always binary, and null after a failure.
using File = std::unique_ptr<std::FILE, FileCloser>;

File openToRead(const Path& path);
/// Fails if the file exists. Another program may write to it while it is open.
File createNew(const Path& path);
/// To write and read back. It goes when it is closed.
File createTemporary();
/// Opens a file, or makes it, and marks it as in use until it is closed or the program dies. Null if it is in
/// use already. The mark stops nobody from reading or writing it.
File lockFile(const Path& path);
bool isLocked(const Path& path);
/// Waits until what has been flushed is on the disk.
bool writeThrough(std::FILE* file);

/// Renames, over any older file.
std::error_code moveOver(const Path& from, const Path& to);
/// Whether a file could be given this name, which has no folder.
bool isAllowedName(const Path& name);
/// Whether a mere look at it would call another machine.
bool isOnNetwork(const Path& path);
/// Unlike MinGW's, it leaves such a path whole.
Path absolute(const Path& path);

/// For a file that exists.
bool mayReplace(const Path& path);
/// Whether two names in one folder would be the same file.
bool isSameName(const Path& first, const Path& second);
/// To a small part of a second; min() if there is no such file.
std::filesystem::file_time_type timeOfLastWrite(const Path& path);

/// Each is empty if the user has none.
Path homeFolder();
Path dataFolder();
/// The tops of the folder trees, on a system that has several.
std::vector<Path> drives();

}  // namespace murmur::platform
