#pragma once

#include <vector>

#include "base/output_file.h"

namespace murmur {

/// 8-bit red, green and blue, top row first.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;

    Picture(int columns, int rows) : width(columns), height(rows), pixels(std::size_t{3} * columns * rows) {}
    std::uint8_t* at(int x, int y) { return &pixels[3 * (static_cast<std::size_t>(y) * width + x)]; }
};

void writePng(const OutputPath& path, const Picture& picture, const Closing& closing = {});

}  // namespace murmur
