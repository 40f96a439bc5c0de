#pragma once

#include "base/files.h"

namespace murmur {

/// Notices when a file has been saved.
class EditWatcher {
public:
    /// An empty path is never edited.
    void watch(const Path& file) {
        file_ = file;
        seen_ = timeOfFile();
    }

    [[nodiscard]] const Path& file() const { return file_; }

    /// True once after each save.
    bool wasEdited() {
        const Time time = timeOfFile();
        // An editor may remove the file for a moment while it saves.
        if (time == seen_ || time == Time::min()) return false;
        seen_ = time;
        return true;
    }

private:
    using Time = std::filesystem::file_time_type;

    [[nodiscard]] Time timeOfFile() const {
        std::error_code absent;
        return std::filesystem::last_write_time(file_, absent);
    }

    Path file_;
    Time seen_;
};

}  // namespace murmur
