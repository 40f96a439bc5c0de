#pragma once

#include "scene/value.h"

namespace murmur {

/// A number for each of some frames' labels, by which they are ordered and spaced. The labels may be dates
/// and times, or names with a number in them, such as "img_0012.png". Any others keep the order that they are
/// in.
std::vector<double> timesOfLabels(const Names& labels);

}  // namespace murmur
