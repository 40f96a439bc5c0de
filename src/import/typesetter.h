#pragma once

#include "scene/attachment.h"

namespace murmur {

/// Throws InputError unless the bytes are a font with outlines.
void requireFont(std::string_view font);

/// Renders the text in black on white, tightly cropped, with its lines centred. Letters are shaped and
/// ordered as their script requires. Throws InputError if the font lacks one of them.
GreyImage typeset(const std::string& text, std::string_view font);

}  // namespace murmur
