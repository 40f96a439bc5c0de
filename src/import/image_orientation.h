#pragma once

#include <string_view>

#include "scene/attachment.h"

namespace murmur {

/// Turns and mirrors `image` as the EXIF data in its JPEG or PNG `file` says, if there is any.
void applyOrientation(std::string_view file, GreyImage& image);

}  // namespace murmur
