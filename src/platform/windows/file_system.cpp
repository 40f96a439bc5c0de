#include "platform/file_system.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <cerrno>
#include <random>
#include <regex>

namespace murmur::platform {
namespace {

File create(const Path& path, int flags, const char* mode) {
    const int number =
        _wopen(path.c_str(), _O_CREAT | _O_BINARY | _O_NOINHERIT | flags, _S_IREAD | _S_IWRITE);
    return File(number < 0 ? nullptr : _fdopen(number, mode));
}

/// Windows blocks all other access to locked bytes, so this locks a byte far past the end of any file.
bool isRefused(const File& file, DWORD lock) {
    if (!file) return false;
    OVERLAPPED place{};
    place.OffsetHigh = 0x7FFF'FFFF;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle as a number.
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file.get())));
    return LockFileEx(handle, lock | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) == 0 &&
           GetLastError() == ERROR_LOCK_VIOLATION;
}

Path folderInVariable(const wchar_t* name) {
    const wchar_t* folder = _wgetenv(name);
    return folder == nullptr ? Path() : Path(folder);
}

}  // namespace

File openToRead(const Path& path) {
    File file(_wfopen(path.c_str(), L"rb"));
    // Windows would say only that permission is denied.
    if (std::error_code absent; !file && std::filesystem::is_directory(path, absent)) errno = EISDIR;
    return file;
}

File createNew(const Path& path) {
    return create(path, _O_EXCL | _O_WRONLY, "wb");
}

File createTemporary() {
    // tmpfile() uses the root of the drive, where most users cannot write.
    std::error_code absent;
    const Path name = "murmur-" + std::to_string(std::random_device()());
    return create(std::filesystem::temp_directory_path(absent) / name, _O_EXCL | _O_RDWR | _O_TEMPORARY,
                  "w+b");
}

File lockFile(const Path& path) {
    File file = create(path, _O_WRONLY | _O_APPEND, "ab");
    return isRefused(file, LOCKFILE_EXCLUSIVE_LOCK) ? nullptr : std::move(file);
}

bool isLocked(const Path& path) {
    return isRefused(openToRead(path), 0);
}

bool writeThrough(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

std::error_code moveOver(const Path& from, const Path& to) {
    // A virus scanner or an indexer may hold a file for a moment after it is closed.
    constexpr int kTries = 20;
    constexpr DWORD kMillisecondsBetween = 50;
    std::error_code refusal;
    for (int tries = 0; tries < kTries; ++tries) {
        std::filesystem::rename(from, to, refusal);
        if (!refusal) break;
        Sleep(kMillisecondsBetween);
    }
    return refusal;
}

bool isAllowedName(const Path& name) {
    static const std::regex forbidden(R"([<>:"|?*\x01-\x1f]|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$))",
                                      std::regex::icase);
    return !std::regex_search(name.string(), forbidden);
}

bool isOnNetwork(const Path& path) {
    const std::wstring name = Path(path).make_preferred().native();
    return name.starts_with(LR"(\\)") || name.starts_with(LR"(\?)");
}

Path absolute(const Path& path) {
    return isOnNetwork(path) ? path : std::filesystem::absolute(path);
}

bool mayReplace(const Path& path) {
    // This fails while most other programs, such as a spreadsheet or a video player, have the file open.
    const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE | DELETE,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, 0, nullptr);
    if (file != INVALID_HANDLE_VALUE) return CloseHandle(file) != 0;
    errno = GetLastError() == ERROR_SHARING_VIOLATION ? EBUSY : EACCES;
    return false;
}

bool isSameName(const Path& first, const Path& second) {
    return CompareStringOrdinal(first.c_str(), -1, second.c_str(), -1, TRUE) == CSTR_EQUAL;
}

std::filesystem::file_time_type timeOfLastWrite(const Path& path) {
    // MinGW's last_write_time() counts whole seconds, and would miss a quick second save.
    WIN32_FILE_ATTRIBUTE_DATA about{};
    if (GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &about) == 0)
        return std::filesystem::file_time_type::min();
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    constexpr std::chrono::seconds kFrom1601To1970(11'644'473'600);
    const Ticks since1601(std::int64_t{about.ftLastWriteTime.dwHighDateTime} << 32 |
                          about.ftLastWriteTime.dwLowDateTime);
    return std::chrono::file_clock::from_sys(std::chrono::sys_time<Ticks>(since1601 - kFrom1601To1970));
}

Path homeFolder() {
    return folderInVariable(L"USERPROFILE");
}

Path dataFolder() {
    return folderInVariable(L"APPDATA");
}

std::vector<Path> drives() {
    std::vector<Path> found;
    const DWORD present = GetLogicalDrives();
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
        if ((present >> (letter - 'A') & 1) != 0) found.emplace_back(std::string{letter, ':', '\\'});
    }
    return found;
}

}  // namespace murmur::platform
