#pragma once

// Reads a sound, and measures its loudness. Both give the same numbers on every machine.

#include <functional>
#include <optional>
#include <span>

#include "base/files.h"

namespace murmur {

constexpr int kLongestSoundMinutes = 120;

/// An open sound. A WAV is read directly, and ffmpeg converts anything else. Throws InputError.
class Sound {
public:
    explicit Sound(const Path& path);

    [[nodiscard]] int channels() const;
    [[nodiscard]] double sampleRate() const;
    [[nodiscard]] double seconds() const;
    /// Passes all of it to `take` in blocks, with the channels interleaved.
    void read(const std::function<void(std::span<const float>)>& take) const;

private:
    struct Decoder;
    std::shared_ptr<Decoder> decoder_;
};

/// Returns the sound's RMS amplitude within `band` (in Hz), about each of the first `count` multiples of
/// `interval` seconds.
std::vector<double> loudnessOf(const Sound& sound, std::optional<std::array<double, 2>> band, double interval,
                               std::size_t count);

}  // namespace murmur
