#include "base/files.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/error.h"
#include "base/text.h"

namespace murmur {

namespace fs = std::filesystem;

std::string extensionOf(const Path& path) {
    return lowercase(path.extension().string());
}

Path folderOf(const Path& path) {
    return path.has_parent_path() ? path.parent_path() : Path(".");
}

Path resolveSymlinks(Path path) {
    constexpr int kMaxSymlinks = 40;
    std::error_code error;
    for (int links = 0; links < kMaxSymlinks && fs::is_symlink(path, error); ++links)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

std::string readFile(const Path& path, std::uint64_t maxMiB) {
    const platform::File file = platform::openToRead(path);
    if (!file) throw InputError("cannot read {}: {}", path.string(), std::strerror(errno));

    const auto requireWithinLimit = [&](std::uint64_t size) {
        if (size > maxMiB << 20) {
            throw InputError("{} is larger than the limit of {} MiB", path.string(), maxMiB);
        }
    };
    std::string bytes;
    std::error_code unknown;
    if (const auto size = fs::file_size(path, unknown); !unknown) {
        requireWithinLimit(size);
        bytes.reserve(size);
    }
    std::array<char, 1 << 16> block{};
    while (const std::size_t got = std::fread(block.data(), 1, block.size(), file.get())) {
        bytes.append(block.data(), got);
        requireWithinLimit(bytes.size());
    }
    if (std::ferror(file.get()) != 0)
        throw InputError("cannot read {}: {}", path.string(), std::strerror(errno));
    return bytes;
}

std::string readStartOf(const Path& path, std::size_t bytes) {
    if (std::error_code absent; !fs::is_regular_file(path, absent)) return "";
    std::string start(bytes, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(start.data(), std::ssize(start));
    start.resize(file.gcount());
    return start;
}

}  // namespace murmur
