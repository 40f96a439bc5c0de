#pragma once

#include <string>
#include <string_view>

#include "scene/attachment.h"

namespace murmur {

constexpr int kLargestImageSide = 16384;

/// Decodes a PNG, JPEG, PGM, PPM, BMP, TGA or GIF, oriented as a viewer would show it and keeping all 16
/// bits. Throws InputError.
GreyImage decodeImage(std::string_view bytes);

/// Encodes the levels as a 16-bit PGM.
std::string encodeImage(int width, int height, const GreyImage::Levels& levels);

}  // namespace murmur
