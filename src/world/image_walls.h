#pragma once

#include "world/obstacle_field.h"

namespace murmur {

/// From the middle of each cell, a distance within which there is no dark pixel (with `invert`, no
/// light one). The image covers the box's x and y; in 3D its x and z, at every height.
std::vector<float> distancesToWalls(const FieldLayout& layout, const FieldRecipe& recipe);

}  // namespace murmur
