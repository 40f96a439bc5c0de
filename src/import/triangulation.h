#pragma once

#include <span>
#include <vector>

#include "scene/value.h"

namespace murmur {

/// Splits a mesh's faces into triangles that lie inside them, convex or not.
class Triangulator {
public:
    /// Returns three indices into `corners` for each triangle. Throws InputError once the faces so far have
    /// taken too long, which needs a face with many thousands of reflex corners.
    std::vector<std::size_t> split(std::span<const Point> corners);

private:
    double work_ = 0;
};

}  // namespace murmur
