#include "jobs/measurement.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/attachment.h"

namespace murmur {
namespace {

struct Bounds {
    Point low{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Point high{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

    void add(const std::vector<Fix>& fixes) {
        for (const Fix& fix : fixes) {
            for (int axis = 0; axis < 3; ++axis) {
                low[axis] = std::min(low[axis], fix.position[axis]);
                high[axis] = std::max(high[axis], fix.position[axis]);
            }
        }
    }
    [[nodiscard]] double range(int axis) const { return std::max(high[axis] - low[axis], 0.0); }
};

/// Classifies the moves from frame to frame along one axis by their length relative to the range.
struct Moves {
    double low = 0;
    double range = 0;
    double shortOnes = 0;
    double shortSquares = 0;
    double middling = 0;
    /// For each long move against the animal's heading, this holds its length if it wrapped around instead.
    std::vector<double> detours;

    void add(double move, double heading) {
        if (std::abs(move) <= range / 3) {
            shortOnes += 1;
            shortSquares += move * move;
        } else if (std::abs(move) <= 2 * range / 3) {
            middling += 1;
        } else if (move * heading < 0) {
            detours.push_back(range - std::abs(move));
        }
    }
    [[nodiscard]] double longestOrdinary() const {
        return 3 * std::sqrt(shortSquares / std::max(shortOnes, 1.0));
    }
    /// Counts the long moves that would be ordinary ones if the world wrapped. Frames that are far apart
    /// produce such moves by chance, but then they produce even more of medium length.
    [[nodiscard]] double crossings() const {
        const auto count = static_cast<double>(
            std::ranges::count_if(detours, [&](double detour) { return detour <= longestOrdinary(); }));
        return count > middling ? count : 0;
    }
    /// Guesses the roundest size for this side. The more animals cross, the nearer some come to both edges.
    [[nodiscard]] double side() const {
        if (range == 0) return 1;
        // If none crosses, animals that come right up to 0 have probably filled the side. Otherwise the side
        // is made so long that wrapping has no effect.
        const bool isFilled = low >= 0 && low < range / 100;
        const double slack = crossings() > 0 ? longestOrdinary() * std::min(2 / crossings(), 1.0)
                             : isFilled      ? range / 50
                                             : range;
        const double least = crossings() > 0 || isFilled ? range * (1 - 1e-7) : 2 * range;
        double grain = std::pow(10, std::ceil(std::log10(range)));
        while (std::ceil(least / grain) * grain > least + slack + 1e-6 * range) grain /= 10;
        return std::ceil(least / grain) * grain;
    }
};

std::array<Moves, 3> movesIn(const Trajectories& trajectories) {
    Bounds bounds;
    for (std::size_t frame = 0; frame < trajectories.frames.size(); ++frame)
        bounds.add(trajectories.fixesIn(frame));
    std::array<Moves, 3> moves;
    for (int axis = 0; axis < 3; ++axis) {
        moves[axis].low = bounds.low[axis];
        moves[axis].range = bounds.range(axis);
    }
    std::vector<Fix> before;
    for (std::size_t frame = 0; frame < trajectories.frames.size() && trajectories.followsAnimals; ++frame) {
        if (trajectories.frames[frame].sinceLast == 0) before.clear();
        std::vector<Fix> now = trajectories.fixesIn(frame);
        for (Fix& fix : now) {
            const Fix* earlier = fixOf(before, fix.animal);
            for (int axis = 0; axis < trajectories.dimensions; ++axis) {
                const double move = earlier != nullptr ? fix.position[axis] - earlier->position[axis] : 0;
                if (earlier != nullptr) moves[axis].add(move, earlier->velocity[axis]);
                if (!trajectories.givesVelocities) fix.velocity[axis] = move;
            }
        }
        before = std::move(now);
    }
    return moves;
}

}  // namespace

const Fix* fixOf(const std::vector<Fix>& fixes, std::uint32_t animal) {
    const auto found = std::ranges::lower_bound(fixes, animal, {}, &Fix::animal);
    return found != fixes.end() && found->animal == animal ? &*found : nullptr;
}

std::optional<int> findFlatAxis(const Trajectories& trajectories) {
    if (trajectories.dimensions == 2) return std::nullopt;
    // A long route makes any flock look thin, so the spread within each frame must be flat too.
    Bounds whole;
    Point spreads{};
    for (std::size_t frame = 0; frame < trajectories.frames.size(); ++frame) {
        const std::vector<Fix> fixes = trajectories.fixesIn(frame);
        Bounds own;
        own.add(fixes);
        whole.add(fixes);
        for (int axis = 0; axis < 3; ++axis) spreads[axis] += own.range(axis);
    }
    const auto isFlat = [&](const Point& ranges, int axis) {
        return ranges[axis] <= (trajectories.isExport ? 0 : kThickestPlane) * std::ranges::max(ranges);
    };
    for (const int axis : {2, 1}) {
        if (isFlat(spreads, axis) && isFlat({whole.range(0), whole.range(1), whole.range(2)}, axis))
            return axis;
    }
    return std::nullopt;
}

Trajectories withoutAxis(Trajectories trajectories, int axis) {
    trajectories.dimensions = 2;
    trajectories.fixesIn = [whole = std::move(trajectories.fixesIn), kept = 3 - axis](std::size_t frame) {
        std::vector<Fix> fixes = whole(frame);
        for (Fix& fix : fixes) {
            for (Point* vector : {&fix.position, &fix.velocity}) *vector = {(*vector)[0], (*vector)[kept], 0};
        }
        return fixes;
    };
    return trajectories;
}

void refuseHiddenWrap(const Trajectories& trajectories, const Notify& notify) {
    const std::array<Moves, 3> moves = movesIn(trajectories);
    Names sides;
    Names crossed;
    Names uncrossed;
    bool isUnclear = trajectories.frames.size() == 1;
    for (int axis = 0; axis < trajectories.dimensions; ++axis) {
        sides.push_back(fmt::format("{:.7g}", moves[axis].side()));
        (moves[axis].crossings() > 0 ? crossed : uncrossed).emplace_back(1, "xyz"[axis]);
        isUnclear = isUnclear || (moves[axis].middling > 0 && !moves[axis].detours.empty());
    }
    if (!crossed.empty()) {
        throw InputError(
            "animals jump across the whole range of {}, as in a world whose edges wrap. Give its size, which "
            "seems to be --wrap {}{}; or --wrap none if it does not wrap",
            joined(crossed, " and "), joined(sides, "x"),
            uncrossed.empty() ? ""
                              : fmt::format(" (none crosses along {}, so that side is a guess)",
                                            joined(uncrossed, " or ")));
    }
    if (isUnclear && trajectories.isExport)
        notify(
            "these frames do not show whether the world's edges wrap, so it is measured as flat space; if "
            "they do, give its size, as --wrap 1280x720");
}

}  // namespace murmur
