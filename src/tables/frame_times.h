#pragma once

#include "scene/value.h"

namespace murmur {

/// A number for each of some frames' labels, by which they are ordered and spaced. The labels may be dates
/// and times, or names with a number in them, such as "img_0012.png". Any others keep the order that they are
/// in.
std::vector<double> timesOfLabels(const Names& labels);

/// Makes one of any `times` that lie within a tenth of the animals' own usual interval, and gives the most
/// that it moved any.
double joinNearTimes(std::vector<double>& times, std::vector<std::vector<double>> byAnimal);

}  // namespace murmur
