#pragma once

#include "base/output_guard.h"
#include "recording/recording.h"

namespace murmur {

struct FlockFile {
    Snapshot snapshot;
    std::optional<Recording> recording;
    bool cutShort = false;  ///< The recording has no ending, and was read up to its last whole chunk.
};

/// Throws InputError unless the file is valid, or is a truncated recording that is valid as far as it goes.
FlockFile decodeFlockFile(std::string_view bytes);
std::string encodeFlockFile(Snapshot snapshot);
std::string encodeFlockFile(Snapshot start, const Recording& recording);
/// Claims the path for a snapshot, which may replace the snapshot that the run came from.
OutputPath claimSnapshot(OutputGuard& guard, const Path& path);

/// A recording is its opening, any number of logs, and the ending.
std::string encodeRecordingOpening(const Snapshot& start);
std::string encodeLog(std::string_view entries);
std::string encodeEnding();

}  // namespace murmur
