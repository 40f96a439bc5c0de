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
    bool turns = false;  ///< It is rotated to match the world's orientation.

    /// Parses a name such as "A4", or "WxH". Throws InputError.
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
    double scale = 1;  ///< Millimetres per world unit.

    /// Throws InputError if the margins leave no room.
    Page(const PlotPlan& plan, const Sides& world);
};

/// Parses "12" or "12mm". Throws InputError.
double millimetresIn(std::string_view text);

/// Keeps the ends, and enough points between that no other is farther than `tolerance` from the result
/// (Douglas and Peucker, 1973).
std::vector<Dot> simplified(const std::vector<Dot>& line, double tolerance);

}  // namespace murmur
