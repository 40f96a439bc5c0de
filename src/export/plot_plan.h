#pragma once

// How trails are laid out for a pen plotter. All lengths are in millimetres.

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace murmur {

using Sides = std::array<double, 2>;
using Dot = std::array<float, 2>;

struct Paper {
    Sides sides{};
    bool turns = false;  ///< To lie as the world does.

    /// From a name such as "A4", or from "WxH". Throws InputError.
    static Paper named(std::string_view name);
    bool operator==(const Paper&) const = default;
};

struct PlotPlan {
    std::optional<Paper> paper;
    std::optional<double> margin;
    std::optional<double> tolerance;  ///< How far a simplified line may stray.

    bool operator==(const PlotPlan&) const = default;
};

/// Where a world lies on the paper.
struct Page {
    Sides sides{};
    Sides corner{};
    double scale = 1;  ///< Millimetres to a unit.

    /// Throws InputError if the margins leave no room.
    Page(const PlotPlan& plan, const Sides& world);
};

/// From "12" or "12mm". Throws InputError.
double millimetresIn(std::string_view text);

/// The ends, and enough points between that none of the others is farther than `tolerance` from the line
/// (Douglas and Peucker, 1973).
std::vector<Dot> simplified(const std::vector<Dot>& line, double tolerance);

}  // namespace murmur
