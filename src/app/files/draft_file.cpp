#include "app/files/draft_file.h"

#include <cerrno>
#include <cstring>

#include "base/error.h"

namespace murmur {
namespace {

/// Each write replaces the draft itself, so the lock is on a separate file.
Path lockOf(const Path& draft) {
    return draft.string() + ".lock";
}

}  // namespace

std::unique_ptr<DraftFile> DraftFile::claimNew(const Path& stem, std::string_view extension) {
    for (int number = 1;; ++number) {
        const Path file = fmt::format("{}-{:03}{}", stem.string(), number, extension);
        if (std::filesystem::exists(file) || isHeld(file)) continue;
        if (std::unique_ptr<DraftFile> claimed = claim(file)) return claimed;
        if (const int cause = errno; !isHeld(file))
            throw RunError("cannot write {}: {}", file.string(), std::strerror(cause));
    }
}

std::unique_ptr<DraftFile> DraftFile::claim(const Path& file) {
    platform::File lock = platform::lockFile(lockOf(file));
    return lock ? std::make_unique<DraftFile>(file, std::move(lock)) : nullptr;
}

bool DraftFile::isHeld(const Path& file) {
    return platform::isLocked(lockOf(file));
}

bool DraftFile::wasAbandoned(const Path& file) {
    return std::filesystem::exists(lockOf(file)) && !isHeld(file);
}

DraftFile::~DraftFile() {
    lock_.reset();
    std::error_code gone;
    std::filesystem::remove(lockOf(file_), gone);
}

}  // namespace murmur
