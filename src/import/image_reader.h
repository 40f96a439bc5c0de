#pragma once

#include <string>
#include <string_view>

#include "scene/attachment.h"

namespace murmur {

constexpr int kLargestImageSide = 16384;

/// PNG, JPEG, PGM, PPM, BMP, TGA or GIF, the way up that a viewer shows it, with all 16 bits kept. Throws
/// InputError.
GreyImage decodeImage(std::string_view bytes);

/// As a 16-bit PGM.
std::string encodeImage(int width, int height, const GreyImage::Levels& levels);

}  // namespace murmur
