#include "app/files/documents.h"

#include "base/output_file.h"
#include "base/text.h"
#include "show/presets.h"

namespace murmur {
namespace {

constexpr std::size_t kMaxRecentFiles = 30;
constexpr std::size_t kLongestRecentList = 1 << 17;

Path recentList() {
    return userFolder() / "recent.txt";
}

}  // namespace

std::vector<Path> readRecentFiles() {
    std::vector<Path> files;
    const std::string list = readStartOf(recentList(), kLongestRecentList);
    for (const std::string_view line : split(list, '\n')) {
        if (std::error_code absent; std::filesystem::is_regular_file(line, absent)) files.emplace_back(line);
    }
    return files;
}

void addRecentFile(const Path& file) {
    std::vector<std::string> lines = {std::filesystem::weakly_canonical(platform::absolute(file)).string()};
    for (const Path& known : readRecentFiles()) {
        if (known != lines[0] && lines.size() < kMaxRecentFiles) lines.push_back(known.string());
    }
    std::filesystem::create_directories(userFolder());
    writeFile(OutputGuard().claim(recentList()), joined(lines, "\n") + "\n");
}

}  // namespace murmur
