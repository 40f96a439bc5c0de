#pragma once

#include "world/obstacle_field.h"

namespace murmur {

/// Returns, for each cell's centre, a distance within which there is no dark pixel (or, with `invert`, no
/// light one). The image covers the world's x and y; in 3D it covers x and z, at every height.
std::vector<float> distancesToWalls(const FieldLayout& layout, const FieldRecipe& recipe);

}  // namespace murmur
