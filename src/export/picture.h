#pragma once

#include <cstddef>
#include <vector>

#include "base/output_file.h"

namespace murmur {

/// Describes an sRGB pixel with an optional straight (not premultiplied) alpha.
struct PixelFormat {
    bool hasAlpha = false;
    int bits = 8;  ///< Per channel: 8, or 16 in native byte order.

    [[nodiscard]] std::size_t bytes() const { return (hasAlpha ? 4 : 3) * bits / 8; }
    bool operator==(const PixelFormat&) const = default;
};

/// An image in memory, with its top row first.
struct Picture {
    int width = 0;
    int height = 0;
    PixelFormat format;
    std::vector<std::uint8_t> pixels;

    Picture(int columns, int rows, PixelFormat of = {})
        : width(columns), height(rows), format(of), pixels(of.bytes() * columns * rows) {}
    std::uint8_t* at(int x, int y) {
        return &pixels[format.bytes() * (static_cast<std::size_t>(y) * width + x)];
    }
};

/// Decodes an image file as 8-bit RGB. Throws InputError.
Picture decodePicture(std::string_view bytes);
/// Crops an 8-bit RGB picture about its centre, and averages it down to fill this size.
Picture thumbnailOf(const Picture& picture, int width, int height);
void writePng(const OutputPath& path, const Picture& picture, const Closing& closing = {});
std::string encodePng(const Picture& picture);

}  // namespace murmur
