#pragma once

// CPU arithmetic that feeds the simulation state. It uses only operations that IEEE 754 specifies exactly (+
// - * / and sqrt), because the results of libm and <random> differ between systems.

#include <array>
#include <cmath>
#include <cstdint>

namespace murmur {

/// A point or extent in world units. In 2D its third component is 0.
using Point = std::array<double, 3>;

/// The finaliser of SplitMix64 (Steele, Lea and Flood).
constexpr std::uint64_t mix64(std::uint64_t bits) {
    bits += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

inline double dotOf(const Point& a, const Point& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Point crossOf(const Point& a, const Point& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline double lengthOf(const Point& point) {
    return std::sqrt(dotOf(point, point));
}

/// Generates random numbers that depend only on a seed, a purpose and up to two further keys.
class RandomStream {
public:
    enum class Use : std::uint64_t { Start = 1, Terrain, Wind, Heading, Quarry };

    RandomStream(std::uint64_t seed, Use use, std::uint64_t first, std::uint64_t second = 0)
        : state_(mix64(mix64(mix64(mix64(seed) + static_cast<std::uint64_t>(use)) + first) + second)) {}

    /// Returns a number strictly between 0 and 1.
    double fraction() { return static_cast<double>(mix64(state_++) >> 11 | 1U) * 0x1p-53; }
    double between(double low, double high) { return low + (high - low) * fraction(); }

    /// Returns a uniformly distributed point in the unit ball.
    Point inBall(int dimensions) {
        for (;;) {
            Point point{};
            for (int axis = 0; axis < dimensions; ++axis) point[axis] = between(-1, 1);
            if (lengthOf(point) <= 1) return point;
        }
    }

    Point direction(int dimensions) {
        Point point = inBall(dimensions);
        const double length = lengthOf(point);
        for (double& part : point) part /= length;
        return point;
    }

private:
    std::uint64_t state_;
};

inline double sineOfTurns(double turns) {
    const double angle = (turns - std::round(turns)) * 6.283185307179586;
    double sum = 1;
    for (int n = 27; n > 1; n -= 2) sum = 1 - sum * angle * angle / (n * (n - 1));
    return angle * sum;
}

/// Returns e^-x, for x up to about 10.
inline double decay(double x) {
    double sum = 1;
    for (int n = 50; n > 0; --n) sum = 1 + sum * x / n;
    return 1 / sum;
}

/// Converts to float, returning 0 for a number so small that products of it could be denormal.
inline float flushedToZero(double number) {
    return std::abs(number) < 1e-12 ? 0 : static_cast<float>(number);
}

}  // namespace murmur
