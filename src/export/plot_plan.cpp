#include "export/plot_plan.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

/// The drawing's longer side if no paper is chosen. It fits A4 and US Letter in one orientation.
constexpr double kLongerSide = 260;
constexpr double kDefaultMargin = 10;
constexpr double kMaxMillimetres = 100'000;

double distanceToStroke(const Dot& dot, const Dot& from, const Dot& to) {
    const Sides along = {to[0] - from[0], to[1] - from[1]};
    const Sides offset = {dot[0] - from[0], dot[1] - from[1]};
    const double square = along[0] * along[0] + along[1] * along[1];
    const double fraction =
        square > 0 ? std::clamp((offset[0] * along[0] + offset[1] * along[1]) / square, 0.0, 1.0) : 0;
    return std::hypot(offset[0] - fraction * along[0], offset[1] - fraction * along[1]);
}

}  // namespace

double millimetresIn(std::string_view text) {
    const std::optional<double> number =
        parseNumber(text.ends_with("mm") ? text.substr(0, text.size() - 2) : text);
    if (!number || !(*number >= 0 && *number <= kMaxMillimetres))
        throw InputError("must be from 0 to 100,000 millimetres, not '{}'", printable(text));
    return *number;
}

Paper Paper::named(std::string_view name) {
    const std::map<std::string, Sides> known = {
        {"a0", {841, 1189}},       {"a1", {594, 841}},         {"a2", {420, 594}}, {"a3", {297, 420}},
        {"a4", {210, 297}},        {"a5", {148, 210}},         {"a6", {105, 148}}, {"letter", {215.9, 279.4}},
        {"legal", {215.9, 355.6}}, {"tabloid", {279.4, 431.8}}};
    const std::string lower = lowercase(name);
    if (known.contains(lower)) return {known.at(lower), true};
    const std::vector<std::string_view> sides = split(lower, 'x');
    if (sides.size() != 2)
        throw InputError("write A0 to A6, letter, legal, tabloid, or millimetres such as 300x200, not '{}'",
                         printable(name));
    return {{millimetresIn(sides[0]), millimetresIn(sides[1])}, false};
}

Page::Page(const PlotPlan& plan, const Sides& world) : scale(kLongerSide / std::ranges::max(world)) {
    const double margin = plan.margin.value_or(plan.paper ? kDefaultMargin : 0);
    sides = {world[0] * scale + 2 * margin, world[1] * scale + 2 * margin};
    if (plan.paper) {
        sides = plan.paper->sides;
        if (plan.paper->turns && world[0] > world[1]) std::swap(sides[0], sides[1]);
        scale = std::min((sides[0] - 2 * margin) / world[0], (sides[1] - 2 * margin) / world[1]);
        if (scale <= 0)
            throw InputError("a margin of {} mm leaves no room on paper of {} x {} mm", margin, sides[0],
                             sides[1]);
    }
    corner = {(sides[0] - world[0] * scale) / 2, (sides[1] - world[1] * scale) / 2};
}

std::vector<Dot> simplified(const std::vector<Dot>& line, double tolerance) {
    if (line.size() < 3) return line;
    std::vector<Dot> kept = {line.front()};
    std::vector<std::size_t> ends = {line.size() - 1};
    for (std::size_t start = 0; !ends.empty();) {
        std::size_t farthest = start;
        double most = tolerance;
        for (std::size_t index = start + 1; index < ends.back(); ++index) {
            const double away = distanceToStroke(line[index], line[start], line[ends.back()]);
            if (away > most) farthest = index;
            most = std::max(most, away);
        }
        if (farthest != start) {
            ends.push_back(farthest);
            continue;
        }
        start = ends.back();
        ends.pop_back();
        kept.push_back(line[start]);
    }
    return kept;
}

}  // namespace murmur
