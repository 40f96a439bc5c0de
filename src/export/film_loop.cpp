#include "export/film_loop.h"

#include <array>
#include <cmath>
#include <cstring>

namespace murmur {
namespace {

/// Moves a picture toward `other`. Colours count by their alpha, since a clear pixel's may be anything.
template <class Level>
void dissolve(Picture& picture, const std::string& other, float share) {
    const std::size_t bytes = picture.format.bytes();
    for (std::size_t at = 0; at < other.size(); at += bytes) {
        std::array<Level, 4> from{0, 0, 0, 1};
        std::array<Level, 4> to = from;
        std::memcpy(from.data(), &picture.pixels[at], bytes);
        std::memcpy(to.data(), &other[at], bytes);
        const auto mix = [&](int channel, float by) {
            return from[channel] + by * (to[channel] - from[channel]);
        };
        const float alpha = mix(3, share);
        const float shareOfColor = alpha > 0 ? share * to[3] / alpha : share;
        for (int channel = 0; channel < 4; ++channel)
            from[channel] = static_cast<Level>(std::lrint(channel < 3 ? mix(channel, shareOfColor) : alpha));
        std::memcpy(&picture.pixels[at], from.data(), bytes);
    }
}

}  // namespace

const Picture* FilmLoop::add(const Picture& frame) {
    const std::uint64_t index = added_++;
    if (index < dissolving_) {
        start_.write({reinterpret_cast<const char*>(frame.pixels.data()), frame.pixels.size()});
        return nullptr;
    }
    if (index + dissolving_ < frames_) return &frame;
    const float share =
        static_cast<float>(added_ + dissolving_ - frames_) / static_cast<float>(dissolving_ + 1);
    mixed_ = frame;
    (frame.format.bits == 8 ? dissolve<std::uint8_t>
                            : dissolve<std::uint16_t>)(mixed_, start_.read(frame.pixels.size()), share);
    return &mixed_;
}

}  // namespace murmur
