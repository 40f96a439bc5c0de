#pragma once

#include <functional>

#include "scene/attachment.h"

namespace murmur {

/// Gives the pixels of a heightmap that have no data a smooth surface that meets the ground round them, so
/// that they make no cliff. `isHole` takes a pixel's index. If all are holes, it changes nothing.
void fillHoles(GreyImage::Levels& heights, int width, const std::function<bool(std::size_t)>& isHole);

}  // namespace murmur
