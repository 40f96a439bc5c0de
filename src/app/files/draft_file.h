#pragma once

#include <memory>

#include "base/files.h"

namespace murmur {

/// One window's hold on a file of unsaved edits. While it lasts, no other window writes to that file or
/// offers it as lost.
class DraftFile {
public:
    /// With a name that nobody has. Throws RunError.
    static std::unique_ptr<DraftFile> claimNew(const Path& stem, std::string_view extension);
    /// Null if another window has it.
    static std::unique_ptr<DraftFile> claim(const Path& file);

    static bool isHeld(const Path& file);
    /// Whether its window died while it had the file, and nobody has claimed it since.
    static bool wasAbandoned(const Path& file);

    DraftFile(Path file, platform::File lock) : file_(std::move(file)), lock_(std::move(lock)) {}
    ~DraftFile();
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    [[nodiscard]] const Path& path() const { return file_; }

private:
    Path file_;
    platform::File lock_;
};

}  // namespace murmur
