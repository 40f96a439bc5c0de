#pragma once

#include <memory>

#include "base/files.h"

namespace murmur {

/// One window's lock on a file of unsaved edits. While it is held, no other window writes to that file or
/// offers to restore it.
class DraftFile : NonCopyable {
public:
    /// Locks a file with an unused name. Throws RunError.
    static std::unique_ptr<DraftFile> claimNew(const Path& stem, std::string_view extension);
    /// Locks `file`, or returns null if another window holds it.
    static std::unique_ptr<DraftFile> claim(const Path& file);

    static bool isHeld(const Path& file);
    /// Returns whether a window crashed while holding the file, and none has claimed it since.
    static bool wasAbandoned(const Path& file);

    DraftFile(Path file, platform::File lock) : file_(std::move(file)), lock_(std::move(lock)) {}
    ~DraftFile();

    [[nodiscard]] const Path& path() const { return file_; }

private:
    Path file_;
    platform::File lock_;
};

}  // namespace murmur
