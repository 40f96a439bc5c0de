#pragma once

#include <vector>

#include "base/output_file.h"
#include "base/pixel_format.h"

namespace murmur {

/// Its top row is first.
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

void writePng(const OutputPath& path, const Picture& picture, const Closing& closing = {});

}  // namespace murmur
