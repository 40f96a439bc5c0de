#pragma once

#include <cstddef>

namespace murmur {

/// Red, green and blue in sRGB, and perhaps a straight alpha.
struct PixelFormat {
    bool hasAlpha = false;
    int bits = 8;  ///< For each channel: 8, or 16 in the machine's byte order.

    [[nodiscard]] std::size_t bytes() const { return (hasAlpha ? 4 : 3) * bits / 8; }
    bool operator==(const PixelFormat&) const = default;
};

}  // namespace murmur
