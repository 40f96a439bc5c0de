#pragma once

#include "scene/attachment.h"

namespace murmur {

/// Says which pixels of a shape's picture are ink. Those are the dark ones, but on a plain ground anything of
/// another hue belongs to the logo, however light or dark it is.
class Ink {
public:
    explicit Ink(const GreyImage& picture);

    [[nodiscard]] bool isAt(std::size_t pixel) const;
    /// Returns a pixel's colour. At a logo's antialiased edge, that is the colour before the ground was mixed
    /// in.
    [[nodiscard]] std::uint32_t colorAt(std::size_t pixel) const;

private:
    const GreyImage& picture_;
    std::optional<int> ground_;  ///< One of its pixels.
};

}  // namespace murmur
