#include "io/video.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <cstring>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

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
    if (extension == ".mov")
        return "-vf " + colors + " -c:v prores_ks -profile:v 4444 -q:v 2 -movflags +write_colr -f mov";
    if (extension == ".webm")
        return "-vf " + colors + " -c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -cpu-used 4 -f webm";
    // H.264 needs even sides.
    return "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2," + colors +
           " -c:v libx264 -crf 17 -movflags +faststart -f mp4";
}

/// To ffmpeg, a name with no byte order has the machine's.
const char* rawNameOf(PixelFormat format) {
    if (format.bits == 16) return format.hasAlpha ? "rgba64" : "rgb48";
    return format.hasAlpha ? "rgba" : "rgb24";
}

std::vector<std::string> argumentsFor(const std::string& extension, const Path& output, int width, int height,
                                      PixelFormat format, double rate) {
    const std::string line =
        fmt::format("ffmpeg -loglevel error -y -f rawvideo -pix_fmt {} -s {}x{} -framerate {} -i pipe:0 {}",
                    rawNameOf(format), width, height, rate, encodingFor(extension, format.hasAlpha));
    const std::vector<std::string_view> words = split(line, ' ');
    std::vector<std::string> arguments(words.begin(), words.end());
    // With the prefix, no name can be taken for an option or a protocol.
    arguments.push_back("file:" + output.string());
    return arguments;
}

}  // namespace

bool VideoFile::takes(const Path& path) {
    const std::string extension = extensionOf(path);
    return extension == ".mp4" || extension == ".webm" || extension == ".mov" || extension == ".gif";
}

double VideoFile::fastestRate(const Path& path) {
    // Browsers slow a GIF down if its frames are any shorter.
    return extensionOf(path) == ".gif" ? 50 : HUGE_VAL;
}

VideoFile::VideoFile(const OutputPath& path, int width, int height, PixelFormat format,
                     double framesPerSecond)
    : path_(path.path()), output_(path) {
    std::vector<std::string> words =
        argumentsFor(extensionOf(path_), output_.part(), width, height, format, framesPerSecond);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    // Unlike a pipe, a socket can be written to after ffmpeg has died without raising SIGPIPE in the caller.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw RunError("cannot start ffmpeg: {}", std::strerror(errno));
    log_ = std::tmpfile();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_adddup2(&actions, log_ != nullptr ? fileno(log_) : STDERR_FILENO, stream);
    }
    // In a group of its own it outlives Ctrl-C, and can finish the file.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&encoder_, "ffmpeg", &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    socket_ = ends[1];
    if (error == 0) return;

    close(socket_);
    if (log_ != nullptr) (void)std::fclose(log_);
    throw RunError(
        "cannot start ffmpeg, which writes {}: {}. Install it, or write pictures with a name such as "
        "frame%04d.png",
        path_.string(), std::strerror(error));
}

VideoFile::~VideoFile() {
    if (socket_ >= 0) close(socket_);
    if (encoder_ != 0) {
        kill(encoder_, SIGKILL);
        waitpid(encoder_, nullptr, 0);
    }
    if (log_ != nullptr) (void)std::fclose(log_);
}

void VideoFile::add(const Picture& frame) {
    for (std::size_t done = 0; done < frame.pixels.size();) {
        const ssize_t sent = send(socket_, &frame.pixels[done], frame.pixels.size() - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) waitForEncoder(true);
        done += std::max<ssize_t>(sent, 0);
    }
}

void VideoFile::commit(const Closing& closing) {
    if (encoder_ == 0) throw RunError("{} was not finished", path_.string());
    waitForEncoder(false);
    output_.commit(closing);
}

void VideoFile::waitForEncoder(bool wasCutOff) {
    close(std::exchange(socket_, -1));
    int status = 0;
    while (waitpid(encoder_, &status, 0) < 0 && errno == EINTR) {
    }
    encoder_ = 0;
    std::array<char, 600> said{};
    if (log_ != nullptr && std::fseek(log_, 0, SEEK_SET) == 0)
        (void)!std::fread(said.data(), 1, said.size() - 1, log_);
    // ffmpeg 5 exits with 0 after some write errors, but does report them.
    const bool complained = std::string_view(said.data()).find("Error") != std::string_view::npos;
    std::error_code absent;
    if (status == 0 && !wasCutOff && !complained && std::filesystem::file_size(output_.part(), absent) > 0)
        return;
    const std::string how = WIFSIGNALED(status)
                                ? fmt::format("was killed by signal {}", WTERMSIG(status))
                                : fmt::format("stopped with exit code {}", WEXITSTATUS(status));
    throw RunError("ffmpeg {} before {} was whole{}{}", how, path_.string(), said[0] == 0 ? "" : ": ",
                   trimmed(said.data()));
}

}  // namespace murmur
