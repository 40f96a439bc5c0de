#pragma once

#include "world/obstacle_field.h"

namespace murmur {

/// Splits the field into blocks of a few thousand cells.
std::vector<Block> allBlocks(const FieldLayout& layout);
/// Returns the blocks in which one of `obstacles` may be as near to a cell as that cell's current distance.
std::vector<Block> blocksTouchedBy(const FieldLayout& layout, std::span<const Obstacle> obstacles,
                                   const std::vector<float>& distances);

/// Lowers each cell's distance to that from its centre to the nearest of `obstacles`. Only the cells of
/// `blocks`, which must come from allBlocks(), are updated.
void addObstacles(const FieldLayout& layout, std::span<const Block> blocks,
                  std::span<const Obstacle> obstacles, std::vector<float>& distances,
                  const Progress& progress);

/// Returns, for each cell's centre, a distance within which there is no dark pixel (or, with `invert`, no
/// light one). The image covers the world's x and y; in 3D it covers x and z, at every height.
std::vector<float> distancesToWalls(const FieldLayout& layout, const FieldRecipe& recipe);

}  // namespace murmur
