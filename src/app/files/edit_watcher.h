#pragma once

#include "base/files.h"

namespace murmur {

/// Notices when a file has been saved.
class EditWatcher {
public:
    /// An empty path is never edited.
    void watch(const Path& file) {
        file_ = file;
        reported_ = stampOfFile();
        seen_ = reported_;
    }

    [[nodiscard]] const Path& file() const { return file_; }
    /// Whether it is as it was when last watched or reported.
    [[nodiscard]] bool isUnchanged() const { return stampOfFile() == reported_; }

    /// Call it a few times a second. True once after each save, when the file has settled: an editor may
    /// remove or empty it for a moment first.
    bool wasEdited() {
        constexpr int kLooksAtEmptyFile = 10;
        const Stamp stamp = stampOfFile();
        looks_ = stamp == seen_ ? std::min(looks_ + 1, kLooksAtEmptyFile) : 0;
        seen_ = stamp;
        if (stamp == reported_ || stamp.time == Time::min() ||
            looks_ < (stamp.size == 0 ? kLooksAtEmptyFile : 1))
            return false;
        reported_ = stamp;
        return true;
    }

private:
    using Time = std::filesystem::file_time_type;
    /// The clock that dates files is coarse, so emptying one and filling it may get the same time.
    struct Stamp {
        Time time;
        std::uintmax_t size = 0;

        bool operator==(const Stamp&) const = default;
    };

    [[nodiscard]] Stamp stampOfFile() const {
        std::error_code absent;
        return {platform::timeOfLastWrite(file_), std::filesystem::file_size(file_, absent)};
    }

    Path file_;
    Stamp reported_;
    Stamp seen_;
    int looks_ = 0;
};

}  // namespace murmur
