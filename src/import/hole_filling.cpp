#include "import/images.h"

#include <algorithm>

#include "world/noise.h"

namespace murmur {
namespace {

constexpr int kSmoothingPasses = 24;

/// Halves the resolution. Each pixel is the mean of the known heights among its four, or NaN if none is.
Plane halved(const Plane& fine) {
    Plane coarse((fine.width + 1) / 2, (fine.height + 1) / 2);
    for (int y = 0; y < coarse.height; ++y) {
        for (int x = 0; x < coarse.width; ++x) {
            float sum = 0;
            float known = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const float height = fine.at(std::min(2 * x + corner % 2, fine.width - 1),
                                             std::min(2 * y + corner / 2, fine.height - 1));
                if (std::isnan(height)) continue;
                sum += height;
                known += 1;
            }
            coarse.at(x, y) = known > 0 ? sum / known : NAN;
        }
    }
    return coarse;
}

/// Seeds each NaN from the filled half-size map, and then relaxes it toward the mean of its neighbours. This
/// is a multigrid solution of Laplace's equation, like a soap film over the hole.
void spanHoles(Plane& plane) {
    std::vector<std::array<int, 2>> holes;
    for (int y = 0; y < plane.height; ++y) {
        for (int x = 0; x < plane.width; ++x) {
            if (std::isnan(plane.at(x, y))) holes.push_back({x, y});
        }
    }
    if (holes.empty() || holes.size() == plane.values.size()) return;
    Plane coarse = halved(plane);
    spanHoles(coarse);
    for (const auto& [x, y] : holes) plane.at(x, y) = coarse.at(x / 2, y / 2);
    for (int pass = 0; pass < kSmoothingPasses; ++pass) {
        for (const auto& [x, y] : holes) {
            plane.at(x, y) =
                (plane.at(std::max(x - 1, 0), y) + plane.at(std::min(x + 1, plane.width - 1), y) +
                 plane.at(x, std::max(y - 1, 0)) + plane.at(x, std::min(y + 1, plane.height - 1))) /
                4;
        }
    }
}

}  // namespace

void fillHoles(GreyImage::Levels& heights, int width, const std::function<bool(std::size_t)>& isHole) {
    Plane plane(width, static_cast<int>(heights.size()) / width);
    for (std::size_t index = 0; index < heights.size(); ++index)
        plane.values[index] = isHole(index) ? NAN : static_cast<float>(heights[index]);
    spanHoles(plane);
    for (std::size_t index = 0; index < heights.size(); ++index) {
        if (!std::isnan(plane.values[index]))
            heights[index] = static_cast<std::uint16_t>(std::lround(plane.values[index]));
    }
}

}  // namespace murmur
