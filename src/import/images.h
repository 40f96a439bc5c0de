#pragma once

// Reads a picture as heights or walls.

#include <functional>
#include <string>
#include <string_view>

#include "scene/attachment.h"

namespace murmur {

constexpr int kLargestImageSide = 16384;

/// Decodes a PNG, JPEG, PGM, PPM, BMP, TGA or GIF, oriented as a viewer would show it and keeping all 16
/// bits. Throws InputError.
GreyImage decodeImage(std::string_view bytes, bool keepsColors = false);

/// Encodes the levels as a 16-bit PGM.
std::string encodeImage(int width, int height, const GreyImage::Levels& levels);

/// A decoded picture, top row first.
struct Raster {
    int width = 0;
    int height = 0;
    int channels = 0;  ///< Grey, or red, green and blue; then alpha if the number is even.
    std::variant<const std::uint8_t*, const std::uint16_t*> samples;
};

/// Interprets a picture in three ways: as heights, as walls and as an elevation tile.
GreyImage levelsOf(const Raster& raster);

/// Returns GreyImage::colors, at the size that levelsOf() gives.
std::vector<std::uint32_t> colorsOf(const Raster& raster);

/// Turns and mirrors `image` as the EXIF data in its JPEG or PNG `file` says, if there is any.
void applyOrientation(std::string_view file, GreyImage& image);

/// Fills a heightmap's missing pixels with a smooth surface that meets the surrounding ground, so that they
/// form no cliff. `isHole` takes a pixel's index. If every pixel is a hole, nothing changes.
void fillHoles(GreyImage::Levels& heights, int width, const std::function<bool(std::size_t)>& isHole);

/// Throws InputError unless the bytes are a font with outlines.
void requireFont(std::string_view font);

/// Renders the text in black on white, tightly cropped, with its lines centred. Letters are shaped and
/// ordered as their script requires. Throws InputError if the font lacks one of them.
GreyImage typeset(const std::string& text, std::string_view font);

}  // namespace murmur
