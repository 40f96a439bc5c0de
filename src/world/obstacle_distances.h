#pragma once

#include "world/obstacle_field.h"

namespace murmur {

/// Blocks of a few thousand cells that make up the field.
std::vector<Block> allBlocks(const FieldLayout& layout);
/// Those in which one of `obstacles` may be as near to a cell as its present distance.
std::vector<Block> blocksTouchedBy(const FieldLayout& layout, std::span<const Obstacle> obstacles,
                                   const std::vector<float>& distances);

/// In some of allBlocks(), lowers the distance from the middle of each cell to that of the nearest
/// of these obstacles.
void addObstacles(const FieldLayout& layout, std::span<const Block> blocks,
                  std::span<const Obstacle> obstacles, std::vector<float>& distances,
                  const Progress& progress);

}  // namespace murmur
