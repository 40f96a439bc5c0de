#pragma once

#include "sim/obstacle_field.h"

namespace murmur {

/// Lowers the distance from the middle of each cell to that of the nearest of these obstacles.
void addObstacles(const FieldLayout& layout, std::span<const Obstacle> obstacles,
                  std::vector<float>& distances, const Progress& progress);

}  // namespace murmur
