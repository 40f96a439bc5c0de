#pragma once

#include "base/files.h"

namespace murmur {

/// Detects when a file has been saved.
class EditWatcher {
public:
    /// Starts watching `file`. An empty path never reports an edit.
    void watch(const Path& file) {
        file_ = file;
        reported_ = stampOfFile();
        seen_ = reported_;
    }

    [[nodiscard]] const Path& file() const { return file_; }
    /// Returns whether the file is unchanged since watch() or the last reported edit.
    [[nodiscard]] bool isUnchanged() const { return stampOfFile() == reported_; }

    /// Call this a few times a second. Returns true once for each save, after the file has stopped changing,
    /// because a text editor may briefly remove or empty it first.
    bool wasEdited() {
        constexpr int kPollsOfEmptyFile = 10;
        const Stamp stamp = stampOfFile();
        stablePolls_ = stamp == seen_ ? std::min(stablePolls_ + 1, kPollsOfEmptyFile) : 0;
        seen_ = stamp;
        if (stamp == reported_ || stamp.time == Time::min() ||
            stablePolls_ < (stamp.size == 0 ? kPollsOfEmptyFile : 1))
            return false;
        reported_ = stamp;
        return true;
    }

private:
    using Time = std::filesystem::file_time_type;
    /// File times are coarse, so truncating a file and refilling it may give the same time but not size.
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
    int stablePolls_ = 0;
};

}  // namespace murmur
