#pragma once

#include "scene/value.h"

namespace murmur {

/// Returns a time for each frame label, which orders and spaces the frames. Labels may be dates and times, or
/// names that contain a number, such as "img_0012.png". Any others keep their order.
std::vector<double> timesOfLabels(const Names& labels);

/// Merges any `times` that lie within a tenth of the median interval between one animal's own times. Returns
/// the largest shift that it made.
double mergeNearTimes(std::vector<double>& times, std::vector<std::vector<double>> byAnimal);

}  // namespace murmur
