#pragma once

#include "scene/attachment.h"

namespace murmur {

/// A decoded picture, top row first.
struct Raster {
    int width = 0;
    int height = 0;
    int channels = 0;  ///< Grey, or red, green and blue; then alpha if the number is even.
    std::variant<const std::uint8_t*, const std::uint16_t*> samples;
};

/// Interprets a picture in three ways: as heights, as walls and as an elevation tile.
GreyImage levelsOf(const Raster& raster);

}  // namespace murmur
