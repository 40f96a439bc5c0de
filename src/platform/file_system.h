#pragma once

// File operations that the standard library lacks, or that differ between systems. A failure sets errno.

#include <cstdio>
#include <filesystem>
#include <memory>
#include <vector>

namespace murmur {

/// Its string() and its constructors use UTF-8 on every system, but its c_str() does not.
using Path = std::filesystem::path;

}  // namespace murmur

namespace murmur::platform {

struct FileCloser {
    void operator()(std::FILE* file) const { (void)std::fclose(file); }
};
/// A file that is open in binary mode, or null after a failure.
using File = std::unique_ptr<std::FILE, FileCloser>;

File openToRead(const Path& path);
/// Fails if the file exists. Another program may write to it while it is open.
File createNew(const Path& path);
/// Creates a file for writing and reading back, which is deleted when it is closed.
File createTemporary();
/// Opens or creates a file, and holds an advisory lock on it until it is closed or the program dies. Returns
/// null if the file is already locked. The lock does not block reading or writing.
File lockFile(const Path& path);
bool isLocked(const Path& path);
/// Waits until what has been flushed is on the disk.
bool writeThrough(std::FILE* file);

/// Renames a file, replacing any that exists at `to`.
std::error_code moveOver(const Path& from, const Path& to);
/// Returns whether the system allows this file name, which must not include a folder.
bool isAllowedName(const Path& name);
/// Returns whether merely inspecting the path would contact another machine.
bool isOnNetwork(const Path& path);
/// Unlike MinGW's std::filesystem::absolute(), this leaves a network path unchanged.
Path absolute(const Path& path);

/// Returns whether an existing file may be overwritten.
bool mayReplace(const Path& path);
/// Returns whether two names in one folder would refer to the same file.
bool isSameName(const Path& first, const Path& second);
/// Returns the modification time with sub-second precision, or min() if there is no such file.
std::filesystem::file_time_type timeOfLastWrite(const Path& path);

/// These two return an empty path if the user has no such folder.
Path homeFolder();
Path dataFolder();
/// Returns the root folders, on a system that has several.
std::vector<Path> drives();

}  // namespace murmur::platform
