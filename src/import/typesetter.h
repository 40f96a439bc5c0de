#pragma once

#include "scene/attachment.h"

namespace murmur {

/// Throws InputError unless the bytes are a font with outlines.
void requireFont(std::string_view font);

/// The text in black on white, cropped to its ink, with its lines centred. Letters join, reorder and run in
/// the direction that their script asks. Throws InputError if the font lacks one of them.
GreyImage setInType(const std::string& text, std::string_view font);

}  // namespace murmur
