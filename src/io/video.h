#pragma once

#include <sys/types.h>

#include "io/picture.h"

namespace murmur {

/// An .mp4, .webm, .mov or .gif, encoded by the ffmpeg program, which is started without a shell.
class VideoFile {
public:
    static bool takes(const Path& path);
    /// The most frames a second that players show in a file of this kind.
    static double fastestRate(const Path& path);

    /// All three throw RunError if ffmpeg is missing or fails.
    VideoFile(const OutputPath& path, int width, int height, PixelFormat format, double framesPerSecond);
    void add(const Picture& frame);
    void commit(const Closing& closing);

    ~VideoFile();
    VideoFile(const VideoFile&) = delete;
    VideoFile& operator=(const VideoFile&) = delete;

private:
    void waitForEncoder(bool wasCutOff);

    Path path_;
    OutputFile output_;
    std::FILE* log_ = nullptr;
    int socket_ = -1;
    pid_t encoder_ = 0;
};

}  // namespace murmur
