#pragma once

#include <memory>

#include "export/picture.h"

namespace murmur {

/// The sound of a film, which is cut or padded to the picture's length.
struct Soundtrack {
    std::vector<Path> files;  ///< These are mixed.
    double start = 0;         ///< Where the first frame that is drawn falls in them, in seconds.
    double dissolve = 0;      ///< The seconds that a FilmLoop holds back.
};

/// An .mp4, .webm, .mov or .gif. The desktop program encodes it with ffmpeg, and the site with WebCodecs.
class VideoFile : NonCopyable {
public:
    static bool takes(const Path& path);
    static bool holdsSound(const Path& path) { return takes(path) && extensionOf(path) != ".gif"; }
    /// Returns the maximum frame rate that players honour for this kind of file.
    static double fastestRate(const Path& path);
    /// Parses a number or a fraction. 29.97 means 30000/1001, and 23.976 24000/1001. Throws InputError.
    static double parseRate(std::string_view text);
    /// Television's rates are a thousandth under a whole number, and are usually written rounded.
    static double exactRate(double rate);

    /// These three throw RunError if the encoder is missing or fails.
    static std::unique_ptr<VideoFile> create(const OutputPath& path, int width, int height,
                                             PixelFormat format, double framesPerSecond,
                                             const Soundtrack& sound);
    virtual void add(const Picture& frame) = 0;
    virtual void commit(const Closing& closing) = 0;
    virtual ~VideoFile() = default;
};

}  // namespace murmur
