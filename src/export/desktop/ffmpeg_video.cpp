#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <optional>

#include "base/bytes.h"
#include "base/error.h"
#include "base/text.h"
#include "export/video.h"
#include "platform/child_process.h"

namespace murmur {
namespace {

const char* encoderFor(const std::string& extension) {
    if (extension == ".gif") return "gif";
    if (extension == ".mov") return "prores_ks";
    return extension == ".webm" ? "libvpx-vp9" : "libx264";
}

std::string encodingFor(const std::string& extension, bool hasAlpha) {
    if (extension == ".gif")
        return "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer -f "
               "gif";
    // Players expect BT.709; the pictures have sRGB's curve. Some versions of ffmpeg take the tags
    // from the frames, and others from the flags.
    const std::string colors = fmt::format(
        "scale=out_color_matrix=bt709,setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-"
        "1 -pix_fmt {}{} "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv",
        hasAlpha ? "yuva" : "yuv", extension == ".mov" ? "444p10le" : "420p");
    if (extension == ".mov") return "-vf " + colors + " -profile:v 4444 -q:v 2 -movflags +write_colr -f mov";
    if (extension == ".webm") return "-vf " + colors + " -crf 24 -b:v 0 -row-mt 1 -cpu-used 4 -f webm";
    // H.264 needs even sides.
    return "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2," + colors + " -crf 17 -movflags +faststart -f mp4";
}

/// ffmpeg reads a format name with no byte order as native-endian.
const char* rawNameOf(PixelFormat format) {
    if (format.bits == 16) return format.hasAlpha ? "rgba64" : "rgb48";
    return format.hasAlpha ? "rgba" : "rgb24";
}

std::vector<std::string> argumentsFor(const std::string& extension, const Path& output, int width, int height,
                                      PixelFormat format, double rate) {
    const std::string line = fmt::format(
        "ffmpeg -loglevel error -y -f rawvideo -pix_fmt {} -s {}x{} -framerate {} -i pipe:0 -c:v {} {}",
        rawNameOf(format), width, height, VideoFile::exactRate(rate), encoderFor(extension),
        encodingFor(extension, format.hasAlpha));
    const std::vector<std::string_view> words = split(line, ' ');
    std::vector<std::string> arguments(words.begin(), words.end());
    // With the prefix, no name can be taken for an option or a protocol.
    arguments.push_back("file:" + output.string());
    return arguments;
}

/// ProRes 4444 needs bitstream version 1 (SMPTE RDD 36), and Apple's hardware decoders show version 0 without
/// its alpha. ffmpeg writes 0 before its version 7, and a stray bit beside the depth of the alpha.
void markProResAsVersion1(const Path& path) {
    constexpr std::size_t kVersionAt = 11;
    constexpr std::size_t kAlphaAt = 25;
    std::fstream film(path, std::ios::in | std::ios::out | std::ios::binary);
    std::array<char, kAlphaAt + 1> head{};
    // Atoms and frames both start with a size and a type. The frames follow the "mdat" atom's header.
    for (std::streamoff at = 0; film.seekg(at) && film.read(head.data(), head.size());) {
        const std::string_view bytes(head.data(), head.size());
        const std::uint32_t size = bigEndianAt(bytes, 0);
        if (bytes.substr(4, 4) == "icpf") {
            head[kVersionAt] = 1;
            head[kAlphaAt] &= 0x0F;
            if (!film.seekp(at).write(head.data(), head.size()).flush())
                throw RunError("cannot write {}: {}", path.string(), std::strerror(errno));
        }
        // A size of 1 means that a 64-bit size follows the type.
        at += bytes.substr(4, 4) == "mdat" ? (size == 1 ? 16 : 8) : std::max(size, 8U);
    }
}

/// Sends the frames to the ffmpeg program, which is started without a shell.
class FfmpegVideo final : public VideoFile {
public:
    FfmpegVideo(const OutputPath& path, int width, int height, PixelFormat format, double framesPerSecond);
    void add(const Picture& frame) override;
    void commit(const Closing& closing) override;

private:
    void waitForEncoder(bool wasCutOff);

    Path path_;
    OutputFile output_;
    platform::File log_ = platform::createTemporary();
    std::optional<platform::ChildProcess> encoder_;  ///< Empty once ffmpeg has finished.
};

FfmpegVideo::FfmpegVideo(const OutputPath& path, int width, int height, PixelFormat format,
                         double framesPerSecond)
    : path_(path.path()), output_(path) {
    if (!log_) throw RunError("cannot keep ffmpeg's messages in a temporary file: {}", std::strerror(errno));
    try {
        encoder_.emplace(
            argumentsFor(extensionOf(path_), output_.part(), width, height, format, framesPerSecond),
            log_.get());
    } catch (const std::system_error& failure) {
        throw RunError(
            "cannot start ffmpeg, which writes {}: {}. Install it, or write pictures with a name such as "
            "frame%04d.png",
            path_.string(), failure.code().message());
    }
}

void FfmpegVideo::add(const Picture& frame) {
    if (!encoder_) throw RunError("{} was not finished", path_.string());
    if (!encoder_->send(frame.pixels)) waitForEncoder(true);
}

void FfmpegVideo::commit(const Closing& closing) {
    if (!encoder_) throw RunError("{} was not finished", path_.string());
    waitForEncoder(false);
    if (extensionOf(path_) == ".mov") markProResAsVersion1(output_.part());
    output_.commit(closing);
}

void FfmpegVideo::waitForEncoder(bool wasCutOff) {
    const platform::ChildProcess::Ending ending = encoder_->finish();
    encoder_.reset();
    std::array<char, 600> buffer{};
    if (std::fseek(log_.get(), 0, SEEK_SET) == 0)
        (void)!std::fread(buffer.data(), 1, buffer.size() - 1, log_.get());
    const std::string_view messages(buffer.data());
    // ffmpeg 5 exits with 0 after some write errors, but does report them.
    const bool complained = messages.find("Error") != std::string_view::npos;
    if (ending.code == 0 && !wasCutOff && !complained && !readStartOf(output_.part(), 1).empty()) return;
    // Without the encoder, ffmpeg may complain only of that encoder's options.
    for (const char* sign : {"Unknown encoder", "Encoder not found", "Unrecognized option"}) {
        if (messages.find(sign) == std::string_view::npos) continue;
        throw RunError(
            "{} needs the encoder {}, which this ffmpeg seems to lack: {}. Install an ffmpeg that has it, or "
            "write pictures with a name such as frame%04d.png",
            path_.string(), encoderFor(extensionOf(path_)), trimmed(messages));
    }
    throw RunError("ffmpeg {} {} before {} was whole{}{}",
                   ending.bySignal ? "was killed by signal" : "stopped with exit code", ending.code,
                   path_.string(), messages.empty() ? "" : ": ", trimmed(messages));
}

}  // namespace

std::unique_ptr<VideoFile> VideoFile::create(const OutputPath& path, int width, int height,
                                             PixelFormat format, double framesPerSecond) {
    return std::make_unique<FfmpegVideo>(path, width, height, format, framesPerSecond);
}

}  // namespace murmur
