#include "import/sounds.h"

#include <dr_wav.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cmath>
#include <cstring>

#include "base/error.h"
#include "base/ffmpeg.h"
#include "platform/child_process.h"

namespace murmur {
namespace {

/// Returns a temporary WAV file.
platform::File convertedSound(const Path& path) {
    platform::File wav = platform::createTemporary();
    if (!wav) throw RunError("cannot keep a sound in a temporary file: {}", std::strerror(errno));
    // Without vector instructions, a lossy sound decodes alike on every processor.
    FfmpegCommand command;
    command.add("ffmpeg -nostdin -loglevel quiet -cpuflags 0 -flags +bitexact")
        .addSound(path)
        .add(fmt::format("-map 0:a:0 -t {} -c:a pcm_f32le -f wav pipe:1", 60 * kLongestSoundMinutes + 1));
    try {
        const platform::ChildProcess::Ending ending =
            platform::ChildProcess(command.words, wav.get()).finish();
        if (ending.code != 0) throw InputError("ffmpeg finds no sound in it, or it is damaged");
    } catch (const std::system_error& failure) {
        throw InputError("only a WAV file can be read without ffmpeg, which cannot be started: {}",
                         failure.code().message());
    }
    return wav;
}

/// Without `tell`, dr_wav gives the size that the header claims. With it, dr_wav takes whatever is there.
bool readWavHeader(drwav& wav, std::FILE* file, drwav_tell_proc tell) {
    const auto read = [](void* stream, void* to, std::size_t bytes) {
        return std::fread(to, 1, bytes, static_cast<std::FILE*>(stream));
    };
    const auto seek = [](void* stream, int offset, drwav_seek_origin origin) -> drwav_bool32 {
        // A chunk of an absurd size sends dr_wav back to read it again, or on past the end 2 GiB at a time.
        auto* from = static_cast<std::FILE*>(stream);
        const int whence = std::array{SEEK_SET, SEEK_CUR, SEEK_END}[origin];
        if (offset < 0 || std::fseek(from, offset, whence) != 0) return 0;
        return offset < INT_MAX || std::ungetc(std::fgetc(from), from) != EOF ? 1 : 0;
    };
    return seek(file, 0, DRWAV_SEEK_SET) != 0 && drwav_init(&wav, read, seek, tell, file, nullptr) != 0;
}

bool isSoundCutShort(std::FILE* file, std::uint64_t fileSize) {
    // A program that streams a WAV cannot know its size, and writes a huge one. Others count the header in.
    constexpr std::uint64_t kLeastUnknownSize = 0x7FFF0000;
    drwav wav{};
    const bool isCutShort = readWavHeader(wav, file, nullptr) && wav.dataChunkDataSize < kLeastUnknownSize &&
                            wav.dataChunkDataSize > fileSize;
    drwav_uninit(&wav);
    return isCutShort;
}

}  // namespace

struct Sound::Decoder : NonCopyable {
    platform::File file;
    drwav wav{};

    ~Decoder() { drwav_uninit(&wav); }

    /// Returns false unless the file is a plain WAV.
    bool open(platform::File from) {
        file = std::move(from);
        const auto tell = [](void* stream, drwav_int64* place) -> drwav_bool32 {
            *place = std::ftell(static_cast<std::FILE*>(stream));
            return *place >= 0 ? 1 : 0;
        };
        if (!readWavHeader(wav, file.get(), tell)) return false;
        // dr_wav aborts on big-endian samples of an unusual size, and trusts a header's count of frames.
        const bool isBigEndian =
            wav.container == drwav_container_aiff || wav.container == drwav_container_rifx;
        const bool isUncompressed = wav.translatedFormatTag == DR_WAVE_FORMAT_PCM ||
                                    wav.translatedFormatTag == DR_WAVE_FORMAT_IEEE_FLOAT;
        return !isBigEndian && isUncompressed &&
               wav.totalPCMFrameCount <= wav.dataChunkDataSize / wav.fmt.blockAlign;
    }
};

Sound::Sound(const Path& path) : decoder_(std::make_shared<Decoder>()) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent)) throw InputError("there is no such file");
    platform::File file = platform::openToRead(path);
    if (!file) throw InputError("cannot read it: {}", std::strerror(errno));
    if (isSoundCutShort(file.get(), std::filesystem::file_size(path, absent)))
        throw InputError("the sound is cut short");
    if (!decoder_->open(std::move(file)) && !decoder_->open(convertedSound(path)))
        throw InputError("ffmpeg finds no sound in it, or it is damaged");
    if (seconds() == 0) throw InputError("the sound is empty");
    if (seconds() > 60 * kLongestSoundMinutes)
        throw InputError("the sound is longer than {} minutes, which is the limit", kLongestSoundMinutes);
}

int Sound::channels() const {
    return decoder_->wav.channels;
}

double Sound::sampleRate() const {
    return decoder_->wav.sampleRate;
}

double Sound::seconds() const {
    return static_cast<double>(decoder_->wav.totalPCMFrameCount) / sampleRate();
}

void Sound::read(const std::function<void(std::span<const float>)>& take) const {
    constexpr std::size_t kFramesInBlock = 4096;
    std::vector<float> block(kFramesInBlock * channels());
    drwav_seek_to_pcm_frame(&decoder_->wav, 0);
    while (const auto frames = drwav_read_pcm_frames_f32(&decoder_->wav, kFramesInBlock, block.data())) {
        const std::span samples = std::span(block).first(frames * channels());
        if (!std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); }))
            throw InputError("the sound is damaged: it has samples that are not numbers");
        take(samples);
    }
}

}  // namespace murmur
