#include "import/images.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace murmur {
namespace {

constexpr std::uint32_t kWhite = 65535;
/// With less transparency than this, a picture is a drawing with a clear margin or round corners.
constexpr double kLeastClearAroundLogo = 0.05;
/// A picture is not a heightmap if its strongest and weakest channels differ by more than this on average.
constexpr double kVividChroma = 0.15;

struct Pixel {
    std::uint32_t red, green, blue, alpha;

    [[nodiscard]] std::uint32_t grey() const { return (19595 * red + 38470 * green + 7471 * blue) >> 16; }
    [[nodiscard]] std::uint32_t overWhite() const { return kWhite - (kWhite - grey()) * alpha / kWhite; }
    [[nodiscard]] std::uint32_t chroma() const {
        return std::max({red, green, blue}) - std::min({red, green, blue});
    }
    /// Terrarium's and Mapbox's heights both rise in proportion to this.
    [[nodiscard]] std::uint32_t code() const { return red >> 8 << 16 | green >> 8 << 8 | blue >> 8; }
    [[nodiscard]] bool isSolid() const { return alpha > kWhite / 2; }
    /// A code of 0 is kilometres below any sea floor, so tiles use it for no data, as they do transparency.
    [[nodiscard]] bool hasElevation() const { return isSolid() && code() != 0; }
};

Pixel pixelAt(const Raster& raster, std::size_t index) {
    const auto* deep = std::get_if<const std::uint16_t*>(&raster.samples);
    const auto sample = [&](int channel) -> std::uint32_t {
        const std::size_t at = index * raster.channels + channel;
        return deep != nullptr ? (*deep)[at] : 257 * std::get<const std::uint8_t*>(raster.samples)[at];
    };
    const std::uint32_t alpha = raster.channels % 2 == 0 ? sample(raster.channels - 1) : kWhite;
    if (raster.channels < 3) return {sample(0), sample(0), sample(0), alpha};
    return {sample(0), sample(1), sample(2), alpha};
}

/// Pixel counts, and a histogram of the solid pixels' greys, which decide how a picture is interpreted.
struct PixelCensus {
    double all = 0;
    double solid = 0;
    double light = 0;
    double elevated = 0;
    double chroma = 0;  ///< Summed, each from 0 to 1.
    bool isOpaque = true;
    bool greyIsShape = true;  ///< White wherever it is opaque, and black wherever it is clear.
    std::vector<double> greys = std::vector<double>(kWhite + 1);
    std::uint32_t lowestCode = ~0U;
    std::uint32_t highestCode = 0;

    explicit PixelCensus(const Raster& raster) : all(static_cast<double>(raster.width) * raster.height) {
        for (std::size_t index = 0; index < static_cast<std::size_t>(all); ++index)
            add(pixelAt(raster, index));
    }

    void add(const Pixel& pixel) {
        isOpaque = isOpaque && pixel.alpha == kWhite;
        if (pixel.alpha == 0 || pixel.alpha == kWhite)
            greyIsShape = greyIsShape && pixel.grey() == pixel.alpha;
        if (!pixel.isSolid()) return;
        ++solid;
        ++greys[pixel.grey()];
        if (!GreyImage::isDark(pixel.grey())) ++light;
        chroma += static_cast<double>(pixel.chroma()) / kWhite;
        if (!pixel.hasElevation()) return;
        ++elevated;
        lowestCode = std::min(lowestCode, pixel.code());
        highestCode = std::max(highestCode, pixel.code());
    }

    [[nodiscard]] bool hasClearGround() const { return all - solid >= kLeastClearAroundLogo * all; }
    [[nodiscard]] bool isVivid() const { return chroma > kVividChroma * solid; }

    /// A heightmap with holes has many greys, and a logo has a few flat inks.
    [[nodiscard]] bool hasFewInks(int inks) const {
        std::vector<double> commonest(inks);
        std::ranges::partial_sort_copy(greys, commonest, std::greater());
        return std::reduce(commonest.begin(), commonest.end()) >= 0.9 * solid;
    }
};

/// Shrinks by area: a source pixel is shared among the pixels that it overlaps, so a ramp stays a ramp.
template <class Level>
GreyImage::Levels resampled(const Raster& raster, int width, int height, const Level& levelOf) {
    const auto overlap = [](int index, int from, int to) {
        const int first = index * to / from;
        return std::pair(first, std::min(to, (first + 1) * from - index * to));
    };
    const std::size_t stride = width + 1;
    std::vector<double> sums(stride * (height + 1));
    for (int y = 0; y < raster.height; ++y) {
        const auto [row, upper] = overlap(y, raster.height, height);
        for (int x = 0; x < raster.width; ++x) {
            const auto [column, left] = overlap(x, raster.width, width);
            const double level = levelOf(pixelAt(raster, static_cast<std::size_t>(y) * raster.width + x));
            double* corner = &sums[row * stride + column];
            for (const int weight : {upper, height - upper}) {
                corner[0] += level * weight * left;
                corner[1] += level * weight * (width - left);
                corner += stride;
            }
        }
    }
    GreyImage::Levels levels;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x)
            levels.push_back(
                static_cast<std::uint16_t>(std::lround(sums[y * stride + x] / raster.width / raster.height)));
    }
    return levels;
}

std::vector<std::uint32_t> colorsOf(const Raster& raster) {
    const int width = std::min(raster.width, GreyImage::kLongestSide);
    const int height = std::min(raster.height, GreyImage::kLongestSide);
    const std::size_t count = static_cast<std::size_t>(width) * height;
    const bool isDeep = std::holds_alternative<const std::uint16_t*>(raster.samples);
    std::vector<std::uint32_t> colors(isDeep ? 2 * count : count);
    int shift = 0;
    for (const auto channel : {&Pixel::red, &Pixel::green, &Pixel::blue, &Pixel::alpha}) {
        const GreyImage::Levels levels =
            resampled(raster, width, height, [&](const Pixel& pixel) { return pixel.*channel; });
        for (std::size_t index = 0; index < count; ++index) {
            const std::uint32_t level = levels[index];
            colors[index] |= (isDeep ? level >> 8 : (level + 128) / 257) << shift;
            if (isDeep) colors[count + index] |= (level & 0xFF) << shift;
        }
        shift += 8;
    }
    return colors;
}

}  // namespace

GreyImage imageOf(const Raster& raster, bool keepsColors) {
    const PixelCensus census(raster);
    GreyImage image{std::min(raster.width, GreyImage::kLongestSide),
                    std::min(raster.height, GreyImage::kLongestSide),
                    {}};
    const auto read = [&](const auto& levelOf) {
        return resampled(raster, image.width, image.height, levelOf);
    };
    const auto fill = [&](GreyImage::Levels& heights, bool (Pixel::*hasData)() const) {
        const GreyImage::Levels known =
            read([&](const Pixel& pixel) { return (pixel.*hasData)() ? kWhite : 0; });
        fillHoles(heights, image.width, [&](std::size_t index) { return known[index] < kWhite; });
    };

    const bool isLogo = census.hasClearGround() ? census.isVivid() || census.hasFewInks(4)
                                                : census.solid < census.all && census.hasFewInks(1);
    const bool heightIsShape = isLogo && !census.greyIsShape;
    image.pixels = read([&](const Pixel& pixel) { return heightIsShape ? pixel.alpha : pixel.grey(); });
    // Walls are read from their own levels whenever there is transparency, so this changes none.
    if (!isLogo && census.solid < census.all) fill(image.pixels, &Pixel::isSolid);
    image.isVivid = census.isVivid() && !isLogo;

    if (!census.isOpaque) {
        const double dark = census.solid - census.light;
        const bool wallIsShape =
            census.light > 0 && (census.hasClearGround() || (dark == 0 && census.solid < census.all));
        image.walls =
            read([&](const Pixel& pixel) { return wallIsShape ? kWhite - pixel.alpha : pixel.overWhite(); });
        image.isLightAndDarkLogo = wallIsShape && std::min(census.light, dark) > 0.02 * census.solid;
    }

    if (census.chroma > 0) {
        const double scale = kWhite / std::max<double>(census.highestCode - census.lowestCode, 1);
        image.elevations = read([&](const Pixel& pixel) {
            return pixel.hasElevation() ? (pixel.code() - census.lowestCode) * scale : 0;
        });
        if (census.elevated < census.all) fill(image.elevations, &Pixel::hasElevation);
    }
    if (keepsColors) image.colors = colorsOf(raster);
    return image;
}

}  // namespace murmur
