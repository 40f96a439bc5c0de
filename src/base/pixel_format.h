#pragma once

#include <cstddef>

namespace murmur {

/// Describes an sRGB pixel with an optional straight (not premultiplied) alpha.
struct PixelFormat {
    bool hasAlpha = false;
    int bits = 8;  ///< Per channel: 8, or 16 in native byte order.

    [[nodiscard]] std::size_t bytes() const { return (hasAlpha ? 4 : 3) * bits / 8; }
    bool operator==(const PixelFormat&) const = default;
};

}  // namespace murmur
