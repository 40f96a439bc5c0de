#include "import/images.h"

#include <stb_image.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>

#include "base/bytes.h"
#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

void requireWithinLimit(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > kLargestImageSide) {
        throw InputError("the image is {} x {} pixels; the limit is 1 to {} a side", width, height,
                         withCommas(kLargestImageSide));
    }
}

std::uint32_t takeNumber(std::string_view& text) {
    while (!text.empty() && (std::isspace(static_cast<unsigned char>(text[0])) != 0 || text[0] == '#')) {
        text.remove_prefix(text[0] == '#' ? std::min(text.find('\n'), text.size()) : 1);
    }
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc()) throw InputError("the image is damaged or cut short");
    text.remove_prefix(end - text.data());
    return number;
}

/// Decodes PGM and PPM here, because stb_image ignores the maximum value that the file states.
GreyImage decodeNetpbm(std::string_view bytes, bool keepsColors) {
    const bool isText = bytes[1] < '5';
    const int channels = bytes[1] == '3' || bytes[1] == '6' ? 3 : 1;
    bytes.remove_prefix(2);
    const std::uint32_t width = takeNumber(bytes);
    const std::uint32_t height = takeNumber(bytes);
    const std::uint32_t white = takeNumber(bytes);
    requireWithinLimit(width, height);
    if (white < 1 || white > 65535)
        throw InputError("the image's maximum is {}; it must be from 1 to 65535", white);
    const std::size_t bytesEach = white > 255 || isText ? 2 : 1;
    if (bytes.size() < (isText ? 0 : 1) + bytesEach * channels * width * height)
        throw InputError("the image is cut short");
    const auto byteAt = [&](std::size_t at) -> std::uint32_t {
        return static_cast<std::uint8_t>(bytes[1 + at]);
    };
    std::vector<std::uint16_t> samples(std::size_t{width} * height * channels);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::uint32_t sample = isText           ? takeNumber(bytes)
                                     : bytesEach == 1 ? byteAt(i)
                                                      : byteAt(2 * i) << 8 | byteAt(2 * i + 1);
        samples[i] = static_cast<std::uint16_t>((std::min(sample, white) * 65535 + white / 2) / white);
    }
    return imageOf({static_cast<int>(width), static_cast<int>(height), channels, samples.data()},
                   keepsColors);
}

/// stb_image skips the checksums, and calls a huge PNG corrupt before it tells the size.
void checkPng(std::string_view bytes) {
    constexpr std::size_t kSignatureBytes = 8;
    // A chunk is its size, its type, its content, and the checksum of those two.
    constexpr std::size_t kFramingBytes = 12;
    requireWithinLimit(bigEndianAt(bytes, 16), bigEndianAt(bytes, 20));
    for (std::string_view type, rest = bytes.substr(kSignatureBytes); type != "IEND";) {
        const std::size_t size = bigEndianAt(rest, 0);
        if (rest.size() < kFramingBytes + std::uint64_t{size}) throw InputError("the image is cut short");
        type = rest.substr(4, 4);
        if (crc32_z(0, reinterpret_cast<const Bytef*>(&rest[4]), 4 + size) != bigEndianAt(rest, 8 + size))
            throw InputError("the image is damaged: its {} chunk fails its checksum", printable(type));
        rest.remove_prefix(kFramingBytes + size);
    }
}

/// Supplies bytes to stb_image and detects a read past the end, which stb_image would fill with zeros.
struct Feed {
    static constexpr int kStbBuffer = 128;
    std::string_view rest;
    bool ranDry = false;

    static int read(void* user, char* to, int wanted) {
        Feed& feed = *static_cast<Feed*>(user);
        const int given = static_cast<int>(feed.rest.copy(to, wanted));
        feed.rest.remove_prefix(given);
        feed.ranDry = feed.ranDry || (given < wanted && (given == 0 || wanted != kStbBuffer));
        return given;
    }
    static void skip(void* user, int count) {
        std::string_view& rest = static_cast<Feed*>(user)->rest;
        rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
    }
    static int atEnd(void* user) { return static_cast<int>(static_cast<Feed*>(user)->rest.empty()); }
};

}  // namespace

GreyImage decodeImage(std::string_view bytes, bool keepsColors) {
    if (bytes.size() > 2 && bytes[0] == 'P' &&
        std::string_view("2356").find(bytes[1]) != std::string_view::npos)
        return decodeNetpbm(bytes, keepsColors);
    if (bytes.starts_with("\x89PNG\r\n\x1a\n") && bytes.size() >= 24) checkPng(bytes);
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    Raster raster;
    if (stbi_info_from_memory(data, size, &raster.width, &raster.height, &raster.channels) == 0) {
        throw InputError("not an image that murmur reads; use PNG, JPEG, SVG, PGM, BMP, TGA or GIF");
    }
    requireWithinLimit(raster.width, std::abs(raster.height));

    // With a tRNS chunk, stb_image adds an alpha channel that it does not report; asking for one is safe.
    const int channels = raster.channels >= 3 ? 4 : 2;
    const bool deep = stbi_is_16_bit_from_memory(data, size) != 0;
    const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::atEnd};
    Feed feed{bytes};
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
        deep ? static_cast<void*>(stbi_load_16_from_callbacks(&callbacks, &feed, &raster.width,
                                                              &raster.height, &raster.channels, channels))
             : stbi_load_from_callbacks(&callbacks, &feed, &raster.width, &raster.height, &raster.channels,
                                        channels),
        stbi_image_free);
    if (feed.ranDry) throw InputError("the image is cut short");
    if (!pixels) throw InputError("the image is damaged or too large ({})", printable(stbi_failure_reason()));
    raster.channels = channels;
    raster.samples = static_cast<const std::uint8_t*>(pixels.get());
    if (deep) raster.samples = static_cast<const std::uint16_t*>(pixels.get());
    GreyImage image = imageOf(raster, keepsColors);
    applyOrientation(bytes, image);
    return image;
}

std::string encodeImage(int width, int height, const GreyImage::Levels& levels) {
    std::string bytes = fmt::format("P5\n{} {}\n65535\n", width, height);
    for (const std::uint16_t level : levels)
        bytes += {static_cast<char>(level >> 8), static_cast<char>(level)};
    return bytes;
}

}  // namespace murmur
