#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <optional>

#include "base/bytes.h"
#include "base/error.h"
#include "base/ffmpeg.h"
#include "export/video.h"
#include "platform/child_process.h"

namespace murmur {
namespace {

const char* encoderFor(const std::string& extension) {
    if (extension == ".gif") return "gif";
    if (extension == ".mov") return "prores_ks";
    return extension == ".webm" ? "libvpx-vp9" : "libx264";
}

const char* soundEncoderFor(const std::string& extension) {
    if (extension == ".mov") return "pcm_s24le";
    return extension == ".webm" ? "libopus" : "aac";
}

const char* containerFor(const std::string& extension) {
    if (extension == ".mov") return "-movflags +write_colr -f mov";
    return extension == ".webm" ? "-f webm" : "-movflags +faststart -f mp4";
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
    if (extension == ".mov") return "-vf " + colors + " -profile:v 4444 -q:v 2 " + containerFor(extension);
    if (extension == ".webm")
        return "-vf " + colors + " -crf 24 -b:v 0 -row-mt 1 -cpu-used 4 " + containerFor(extension);
    // H.264 needs even sides.
    return "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2," + colors + " -crf 17 " + containerFor(extension);
}

/// ffmpeg reads a format name with no byte order as native-endian.
const char* rawNameOf(PixelFormat format) {
    if (format.bits == 16) return format.hasAlpha ? "rgba64" : "rgb48";
    return format.hasAlpha ? "rgba" : "rgb24";
}

FfmpegCommand commandToEncode(const std::string& extension, const Path& output, int width, int height,
                              PixelFormat format, double rate) {
    const std::string line = fmt::format(
        "ffmpeg -loglevel error -y -f rawvideo -pix_fmt {} -s {}x{} -framerate {} -i pipe:0 -c:v {} {}",
        rawNameOf(format), width, height, VideoFile::exactRate(rate), encoderFor(extension),
        encodingFor(extension, format.hasAlpha));
    return FfmpegCommand().add(line).addFile(output);
}

/// Returns the filters that make [sound] from the inputs after the first.
std::string filtersFor(const Soundtrack& sound, double seconds) {
    // Timestamps are counted from the samples, as the analysis counts them.
    constexpr const char* kRenumber = "asetpts=N/SR/TB";
    std::string graph;
    std::string inputs;
    for (std::size_t input = 1; input <= sound.files.size(); ++input) {
        graph += fmt::format("[{0}:a:0]{1},aformat=channel_layouts=stereo[in{0}];", input, kRenumber);
        inputs += fmt::format("[in{}]", input);
    }
    graph += fmt::format("{}amix=inputs={}:normalize=0,apad,", inputs, sound.files.size());
    const auto part = [&](double start, double length) {
        return fmt::format("atrim=start={:f}:duration={:f},{}", start, length, kRenumber);
    };
    const std::string body = part(sound.start + sound.dissolve, seconds);
    // A film that was interrupted may be too short for its dissolve.
    if (sound.dissolve == 0 || seconds < sound.dissolve) return graph + body + "[sound]";
    return graph + fmt::format(
                       "asplit[a][b];[a]{0},afade=t=out:st={2:f}:d={3:f}:curve=qsin[end];"
                       "[b]{1},afade=t=in:d={3:f}:curve=qsin,adelay={4:f}:all=1[start];"
                       "[end][start]amix=normalize=0:duration=first[sound]",
                       body, part(sound.start, sound.dissolve), seconds - sound.dissolve, sound.dissolve,
                       1000 * (seconds - sound.dissolve));
}

FfmpegCommand commandToAddSound(const std::string& extension, const Path& silent, const Path& output,
                                const Soundtrack& sound, double seconds) {
    FfmpegCommand command;
    command.add("ffmpeg -nostdin -loglevel error -y -i").addFile(silent);
    for (const Path& file : sound.files) command.addSound(file);
    return command
        .add(fmt::format("-filter_complex {} -map 0:v -map [sound] -c:v copy -c:a {} -b:a 256k {}",
                         filtersFor(sound, seconds), soundEncoderFor(extension), containerFor(extension)))
        .addFile(output);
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

/// One run of ffmpeg, which writes the part file of a film. Its failures are thrown as RunError.
class Ffmpeg {
public:
    Ffmpeg(Path film, const char* encoder, const FfmpegCommand& command)
        : film_(std::move(film)), encoder_(encoder) {
        if (!log_)
            throw RunError("cannot keep ffmpeg's messages in a temporary file: {}", std::strerror(errno));
        try {
            process_.emplace(command.words, log_.get());
        } catch (const std::system_error& failure) {
            throw RunError(
                "cannot start ffmpeg, which writes {}: {}. Install it, or write pictures with a name such as "
                "frame%04d.png",
                film_.string(), failure.code().message());
        }
    }

    void send(std::span<const std::uint8_t> bytes, const OutputFile& output) {
        if (!process().send(bytes)) finish(output, true);
    }

    void finish(const OutputFile& output, bool wasCutOff = false) {
        const platform::ChildProcess::Ending ending = process().finish();
        process_.reset();
        std::array<char, 600> buffer{};
        if (std::fseek(log_.get(), 0, SEEK_SET) == 0)
            (void)!std::fread(buffer.data(), 1, buffer.size() - 1, log_.get());
        const std::string_view messages(buffer.data());
        // ffmpeg 5 exits with 0 after some write errors, but does report them.
        const bool complained = messages.find("Error") != std::string_view::npos;
        if (ending.code == 0 && !wasCutOff && !complained && !readStartOf(output.part(), 1).empty()) return;
        // Without the encoder, ffmpeg may complain only of that encoder's options.
        for (const char* sign : {"Unknown encoder", "Encoder not found", "Unrecognized option"}) {
            if (messages.find(sign) == std::string_view::npos) continue;
            throw RunError(
                "{} needs the encoder {}, which this ffmpeg seems to lack: {}. Install an ffmpeg that has "
                "it, or write pictures with a name such as frame%04d.png",
                film_.string(), encoder_, trimmed(messages));
        }
        throw RunError("ffmpeg {} {} before {} was whole{}{}",
                       ending.bySignal ? "was killed by signal" : "stopped with exit code", ending.code,
                       film_.string(), messages.empty() ? "" : ": ", trimmed(messages));
    }

private:
    platform::ChildProcess& process() {
        if (!process_) throw RunError("{} was not finished", film_.string());
        return *process_;
    }

    Path film_;
    std::string encoder_;
    platform::File log_ = platform::createTemporary();
    std::optional<platform::ChildProcess> process_;  ///< Empty once ffmpeg has finished.
};

class FfmpegVideo final : public VideoFile {
public:
    FfmpegVideo(const OutputPath& path, int width, int height, PixelFormat format, double framesPerSecond,
                Soundtrack sound)
        : path_(path),
          extension_(extensionOf(path.path())),
          framesPerSecond_(framesPerSecond),
          sound_(std::move(sound)),
          output_(path),
          encoder_(path.path(), encoderFor(extension_),
                   commandToEncode(extension_, output_.part(), width, height, format, framesPerSecond)) {}

    void add(const Picture& frame) override {
        encoder_.send(frame.pixels, output_);
        ++frames_;
    }

    void commit(const Closing& closing) override {
        encoder_.finish(output_);
        if (extension_ == ".mov") markProResAsVersion1(output_.part());
        if (sound_.files.empty()) return output_.commit(closing);
        // The sound goes in afterwards, when the length is known, however the run has ended.
        std::optional<OutputFile> whole;
        try {
            whole.emplace(path_);
            Ffmpeg(path_.path(), soundEncoderFor(extension_),
                   commandToAddSound(extension_, output_.part(), whole->part(), sound_,
                                     frames_ / framesPerSecond_))
                .finish(*whole);
        } catch (const RunError& error) {
            whole.reset();
            output_.commit({true, closing.notify});
            throw RunError("the film was saved without its sound, because {}", error.what());
        }
        whole->commit(closing);
    }

private:
    OutputPath path_;
    std::string extension_;
    double framesPerSecond_;
    Soundtrack sound_;
    OutputFile output_;
    Ffmpeg encoder_;
    double frames_ = 0;
};

}  // namespace

std::unique_ptr<VideoFile> VideoFile::create(const OutputPath& path, int width, int height,
                                             PixelFormat format, double framesPerSecond,
                                             const Soundtrack& sound) {
    return std::make_unique<FfmpegVideo>(path, width, height, format, framesPerSecond, sound);
}

}  // namespace murmur
