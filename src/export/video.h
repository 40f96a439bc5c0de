#pragma once

#include <optional>

#include "export/picture.h"
#include "platform/child_process.h"

namespace murmur {

/// An .mp4, .webm, .mov or .gif, encoded by the ffmpeg program, which is started without a shell.
class VideoFile {
public:
    static bool takes(const Path& path);
    /// Returns the maximum frame rate that players honour for this kind of file.
    static double fastestRate(const Path& path);
    /// Parses a number or a fraction. 29.97 means 30000/1001, and 23.976 24000/1001. Throws InputError.
    static double parseRate(std::string_view text);

    /// All three throw RunError if ffmpeg is missing or fails.
    VideoFile(const OutputPath& path, int width, int height, PixelFormat format, double framesPerSecond);
    void add(const Picture& frame);
    void commit(const Closing& closing);

private:
    void waitForEncoder(bool wasCutOff);

    Path path_;
    OutputFile output_;
    platform::File log_ = platform::createTemporary();
    std::optional<platform::ChildProcess> encoder_;  ///< Empty once ffmpeg has finished.
};

}  // namespace murmur
