#include "world/ink.h"

namespace murmur {
namespace {

/// Compression may change a flat colour by this many levels.
constexpr int kColorNoise = 16;

using Channels = std::array<int, 4>;

Channels channelsOf(std::uint32_t color) {
    const auto at = [&](int shift) { return static_cast<int>(color >> shift & 0xFF); };
    return {at(0), at(8), at(16), at(24)};
}

bool areAlike(std::uint32_t first, std::uint32_t second) {
    return std::ranges::equal(channelsOf(first), channelsOf(second),
                              [](int a, int b) { return std::abs(a - b) <= kColorNoise; });
}

/// Returns a pixel of the opaque, plain ground that a logo stands on, if the picture has one.
std::optional<int> groundOf(const GreyImage& picture) {
    const std::vector<std::uint32_t>& colors = picture.colors;
    const int width = picture.width;
    const int last = width * picture.height - 1;
    std::vector<int> border;
    for (int x = 0; x < width; ++x) border.insert(border.end(), {x, last - x});
    for (int y = 0; y < picture.height; ++y) border.insert(border.end(), {y * width, last - y * width});
    std::ranges::sort(border, {}, [&](int at) { return std::pair(picture.pixels[at], at); });
    const auto covers = [&](int ground, double share) {
        const auto alike =
            std::ranges::count_if(border, [&](int at) { return areAlike(colors[at], colors[ground]); });
        return colors[ground] >> 24 == 0xFF &&
               static_cast<double>(alike) >= share * static_cast<double>(border.size());
    };
    if (const int middle = border[border.size() / 2]; covers(middle, 0.75)) return middle;

    // A logo that is cropped tightly leaves little white at the border. Unlike a photograph, it has flat
    // colours.
    int repeats = 0;
    for (int at = 0; at < last; ++at) repeats += colors[at] == colors[at + 1] ? 1 : 0;
    const int lightest = border.back();
    const bool isCropped =
        repeats > last / 2 && areAlike(colors[lightest], UINT32_MAX) && covers(lightest, 0.1);
    return isCropped ? std::optional(lightest) : std::nullopt;
}

}  // namespace

Ink::Ink(const GreyImage& picture)
    : picture_(picture), ground_(picture.colors.empty() ? std::nullopt : groundOf(picture)) {}

bool Ink::isAt(std::size_t pixel) const {
    constexpr int kOtherHue = 48;
    const GreyImage::Levels& levels = picture_.asWalls();
    if (ground_) {
        const Channels color = channelsOf(picture_.colors[pixel]);
        const Channels ground = channelsOf(picture_.colors[*ground_]);
        const auto [least, most] =
            std::minmax({color[0] - ground[0], color[1] - ground[1], color[2] - ground[2]});
        if (color[3] == 0xFF && most - least > kOtherHue) return !GreyImage::isDark(levels[*ground_]);
    }
    return GreyImage::isDark(levels[pixel]);
}

std::uint32_t Ink::colorAt(std::size_t pixel) const {
    const std::vector<std::uint32_t>& colors = picture_.colors;
    std::uint32_t purest = colors[pixel];
    if (!ground_) return purest;
    const Channels ground = channelsOf(colors[*ground_]);
    // This is the dot product of two colours' differences from the ground.
    const auto product = [&](std::uint32_t first, std::uint32_t second) {
        double sum = 0;
        for (int at = 0; at < 3; ++at)
            sum += (channelsOf(first)[at] - ground[at]) * (channelsOf(second)[at] - ground[at]);
        return sum;
    };
    const std::uint32_t own = purest;
    const int width = picture_.width;
    const auto column = static_cast<int>(pixel % width);
    const auto row = static_cast<int>(pixel / width);
    for (int y = std::max(row - 1, 0); y <= std::min(row + 1, picture_.height - 1); ++y) {
        for (int x = std::max(column - 1, 0); x <= std::min(column + 1, width - 1); ++x) {
            const std::uint32_t other = colors[y * width + x];
            const double strength = product(other, other);
            const double shared = product(own, other);
            if (strength <= product(purest, purest) || shared <= 0 || other >> 24 != 0xFF) continue;
            if (product(own, own) - shared * shared / strength <= kColorNoise * kColorNoise) purest = other;
        }
    }
    return purest;
}

}  // namespace murmur
