#pragma once

#include <functional>

#include "scene/attachment.h"

namespace murmur {

/// Fills a heightmap's missing pixels with a smooth surface that meets the surrounding ground, so that they
/// form no cliff. `isHole` takes a pixel's index. If every pixel is a hole, nothing changes.
void fillHoles(GreyImage::Levels& heights, int width, const std::function<bool(std::size_t)>& isHole);

}  // namespace murmur
