#pragma once

#include "scene/glsl_types.h"
#include "scene/scene.h"

namespace murmur {

using Coordinates = std::array<std::uint32_t, 3>;

/// The box that boids live in, and the mapping between world units and their 32-bit fixed-point positions.
struct World {
    int dimensions;
    Edges edges;
    Point origin;
    Point size;

    explicit World(const Scene& scene)
        : dimensions(scene.dimensions()), edges(scene.edges()), origin(scene.origin()), size(scene.size()) {}

    [[nodiscard]] bool wraps() const { return edges == Edges::Wrap; }
    /// Returns how far boids can go past each face, as a multiple of the world's size.
    [[nodiscard]] double margin() const { return edges == Edges::Soft ? 1 : 0; }
    [[nodiscard]] double quantaPerBox() const { return wraps() ? 0x1p32 : WALLED_BOX; }
    [[nodiscard]] double quantum(int axis) const { return size[axis] / quantaPerBox(); }

    /// Does what decode() does along one axis, with its constants precomputed for use in a loop.
    struct Decoder {
        double origin;
        double quantum;
        bool wraps;

        double operator()(std::uint32_t coordinate) const {
            const double quanta =
                wraps ? static_cast<double>(coordinate) : static_cast<std::int32_t>(coordinate);
            return origin + quanta * quantum;
        }
    };
    [[nodiscard]] Decoder decoder(int axis) const { return {origin[axis], quantum(axis), wraps()}; }

    /// A position outside the world is wrapped, or clamped to the nearest one that boids can reach.
    [[nodiscard]] std::uint32_t encode(double place, int axis) const;
    [[nodiscard]] double decode(std::uint32_t coordinate, int axis) const {
        return decoder(axis)(coordinate);
    }
    [[nodiscard]] Coordinates encode(const Point& place) const;
    [[nodiscard]] Point decode(const Coordinates& position) const;
    [[nodiscard]] bool holds(std::uint32_t coordinate) const;
    /// Returns the shortest offset between two positions, which may cross a wrapped edge.
    [[nodiscard]] Point offset(const Coordinates& from, const Coordinates& to) const;

    bool operator==(const World&) const = default;
};

/// Fills in the steady wind and this step's waves, which tile the world. Each wave blows at right angles to
/// the direction in which it varies, so their sum is the curl of a noise field and never piles boids up.
void describeWind(const Scene& scene, std::uint64_t step, StepConstants& constants);

}  // namespace murmur
