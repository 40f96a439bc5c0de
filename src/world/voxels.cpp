#include "world/voxels.h"

#include "base/parallel.h"
#include "base/portable_math.h"

namespace murmur {
namespace {

constexpr int kEmptyLayers = 2;
/// This is in cells. Every point of a triangle is under half a cell from a sample, so no flood fill leaks.
constexpr double kSampleSpacing = 0.45;

Point partWay(const Point& from, const Point& to, double fraction) {
    Point point{};
    for (int axis = 0; axis < 3; ++axis) point[axis] = from[axis] + (to[axis] - from[axis]) * fraction;
    return point;
}

int samplesBetween(const Point& a, const Point& b) {
    return 1 + static_cast<int>(lengthOf({b[0] - a[0], b[1] - a[1], b[2] - a[2]}) / kSampleSpacing);
}

/// The corners are in cells. Rows of samples run along the shortest side, so that a sliver takes few.
void markTriangle(std::array<Point, 3> corners, Voxels& voxels) {
    const auto facing = [&](int corner) {
        return samplesBetween(corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
    };
    const std::array sides = {facing(0), facing(1), facing(2)};
    std::rotate(corners.begin(), corners.begin() + (std::ranges::min_element(sides) - sides.begin()),
                corners.end());
    const int rows = std::ranges::max(sides);
    for (int row = 0; row <= rows; ++row) {
        const Point left = partWay(corners[0], corners[1], static_cast<double>(row) / rows);
        const Point right = partWay(corners[0], corners[2], static_cast<double>(row) / rows);
        const int samples = samplesBetween(left, right);
        for (int sample = 0; sample <= samples; ++sample) {
            const Point at = partWay(left, right, static_cast<double>(sample) / samples);
            const Voxels::Cell cell = {static_cast<int>(at[0]), static_cast<int>(at[1]),
                                       static_cast<int>(at[2])};
            voxels.fillings[voxels.index(cell)] = Voxels::Surface;
        }
    }
}

/// Computes one line of a squared distance transform from its lower envelope of parabolas (Felzenszwalb and
/// Huttenlocher, 2012).
class LineTransform {
public:
    void run(float* squares, std::size_t stride, int count, double side) {
        envelope_.clear();
        for (int i = 0; i < count; ++i) {
            if (std::isfinite(squares[i * stride])) add({i * side, squares[i * stride], -HUGE_VAL});
        }
        std::size_t lowest = 0;
        for (int i = 0; i < count && !envelope_.empty(); ++i) {
            while (lowest + 1 < envelope_.size() && envelope_[lowest + 1].from < i * side) ++lowest;
            const double gap = i * side - envelope_[lowest].apex;
            squares[i * stride] = static_cast<float>(gap * gap + envelope_[lowest].height);
        }
    }

private:
    struct Parabola {
        double apex;
        double height;
        double from;  ///< Where it becomes the lowest.
    };

    void add(Parabola next) {
        for (; !envelope_.empty(); envelope_.pop_back()) {
            const Parabola& last = envelope_.back();
            next.from = ((next.height - last.height) / (next.apex - last.apex) + next.apex + last.apex) / 2;
            if (next.from > last.from) break;
        }
        envelope_.push_back(next);
    }

    std::vector<Parabola> envelope_;
};

std::vector<float> squaredDistancesTo(const Voxels& voxels, bool filled) {
    std::vector<float> squares(voxels.fillings.size());
    for (std::size_t index = 0; index < squares.size(); ++index)
        squares[index] = (voxels.fillings[index] != Voxels::Empty) == filled ? 0 : HUGE_VALF;
    std::size_t stride = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const int count = voxels.size[axis];
        if (count == 1) continue;
        parallelFor(squares.size() / count, 64, [&](std::size_t begin, std::size_t end) {
            LineTransform transform;
            for (std::size_t line = begin; line < end; ++line)
                transform.run(&squares[line / stride * stride * count + line % stride], stride, count,
                              voxels.cell[axis]);
        });
        stride *= count;
    }
    return squares;
}

}  // namespace

Voxels voxelsOf(std::span<const Point> corners, const Point& half, int dimensions, double cellSide) {
    Voxels::Cell size{1, 1, 1};
    for (int axis = 0; axis < dimensions; ++axis)
        size[axis] = 1 + static_cast<int>(2 * half[axis] / cellSide) + 2 * kEmptyLayers;
    Voxels voxels(size, {cellSide, cellSide, cellSide});
    if (dimensions == 3) std::ranges::fill(voxels.fillings, Voxels::Inside);
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        std::array<Point, 3> inCells{};
        for (int corner = 0; corner < 3; ++corner) {
            for (int axis = 0; axis < dimensions; ++axis)
                inCells[corner][axis] = voxels.placeOf(corners[first + corner], axis);
        }
        markTriangle(inCells, voxels);
    }
    voxels.flood(0, [&](std::size_t index) {
        if (voxels.fillings[index] != Voxels::Inside) return false;
        voxels.fillings[index] = Voxels::Empty;
        return true;
    });
    return voxels;
}

std::vector<float> signedDistancesIn(const Voxels& voxels) {
    std::vector<float> distances = squaredDistancesTo(voxels, true);
    const std::vector<float> depths = squaredDistancesTo(voxels, false);
    for (std::size_t index = 0; index < distances.size(); ++index)
        distances[index] = std::sqrt(distances[index]) - std::sqrt(depths[index]);
    return distances;
}

}  // namespace murmur
