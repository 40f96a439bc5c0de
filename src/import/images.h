#pragma once

// Reads a picture as heights, walls or a shape.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/messages.h"
#include "scene/attachment.h"

namespace murmur {

constexpr int kLargestImageSide = 16384;

/// Decodes a PNG, JPEG, PGM, PPM, BMP, TGA or GIF, oriented as a viewer would show it and keeping all 16
/// bits. Throws InputError.
GreyImage decodeImage(std::string_view bytes, bool keepsColors = false);

/// Draws an SVG, and tells of any effect that it leaves out. The default `longestSide`, in pixels, is the
/// most detail that a shape holds. Throws InputError.
GreyImage decodeSvg(std::string_view bytes, bool keepsColors, const Notify& notify, int longestSide = 2040);

/// An SVG in the plain form that NanoSVG draws, with its styles applied and each <use> written out.
struct FlatSvg {
    std::string text;
    std::string ignored;  ///< The effects that it has lost, such as "filter, mask".
};

/// Returns a CSS colour as NanoSVG reads it, or nothing if its notation is unknown. It is opaque, or "none"
/// if it was mostly transparent.
std::optional<std::string> plainSvgColor(std::string_view given);

/// Throws InputError if the file is damaged, or if part of the drawing would be missing.
FlatSvg flattenSvg(std::string_view bytes);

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
GreyImage imageOf(const Raster& raster, bool keepsColors);

/// Turns and mirrors `image` as the EXIF data in its JPEG or PNG `file` says, if there is any.
void applyOrientation(std::string_view file, GreyImage& image);

/// Fills a heightmap's missing pixels with a smooth surface that meets the surrounding ground, so that they
/// form no cliff. `isHole` takes a pixel's index. If every pixel is a hole, nothing changes.
void fillHoles(GreyImage::Levels& heights, int width, const std::function<bool(std::size_t)>& isHole);

/// Throws InputError unless the bytes are a font with outlines.
void requireFont(std::string_view font);

/// Renders the text in black on white, tightly cropped, with its lines centred. Letters are shaped and
/// ordered as their script requires. A variable font takes the nearest `weight` that it has. Throws
/// InputError if the font lacks a letter.
GreyImage typeset(const std::string& text, std::string_view font, int weight);

}  // namespace murmur
