#include "platform/file_system.h"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace murmur::platform {

namespace {

/// Tries to take the lock. On a file system without locks, it is never refused.
bool isRefused(const File& file, int lock) {
    return file && flock(fileno(file.get()), lock | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

}  // namespace

File openToRead(const Path& path) {
    return File(std::fopen(path.c_str(), "rbe"));
}

File createNew(const Path& path) {
    return File(std::fopen(path.c_str(), "wbxe"));
}

File createTemporary() {
    return File(std::tmpfile());
}

File lockFile(const Path& path) {
    File file(std::fopen(path.c_str(), "abe"));
    return isRefused(file, LOCK_EX) ? nullptr : std::move(file);
}

bool isLocked(const Path& path) {
    return isRefused(openToRead(path), LOCK_SH);
}

bool writeThrough(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

std::error_code moveOver(const Path& from, const Path& to) {
    std::error_code refusal;
    std::filesystem::rename(from, to, refusal);
    return refusal;
}

bool isAllowedName(const Path& /*name*/) {
    return true;
}

bool isOnNetwork(const Path& /*path*/) {
    return false;
}

Path absolute(const Path& path) {
    return std::filesystem::absolute(path);
}

bool mayReplace(const Path& path) {
    return access(path.c_str(), W_OK) == 0;
}

std::filesystem::file_time_type timeOfLastWrite(const Path& path) {
    std::error_code absent;
    return std::filesystem::last_write_time(path, absent);
}

Path homeFolder() {
    const char* home = std::getenv("HOME");
    return home == nullptr ? Path() : Path(home);
}

Path dataFolder() {
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && Path(data).is_absolute())
        return data;
    return homeFolder().empty() ? Path() : homeFolder() / ".local/share";
}

std::vector<Path> drives() {
    return {};
}

}  // namespace murmur::platform
