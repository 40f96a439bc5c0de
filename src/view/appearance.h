#pragma once

#include "sim/simulation.h"
#include "view/outline.h"

namespace murmur {

/// How a species is drawn. Its own keys override those of the view.
struct Appearance {
    /// These match the SHAPE_ constants of shaders/draw/view_block.glsl.
    enum class Shape { Triangle, Disc, None };

    Shape shape;
    double length;
    const Outline* outline;
    SharedAttachment mesh;  ///< Replaces the outline's triangles, if it is set.

    static Appearance of(const Scene& scene, std::size_t species);
    /// Returns the triangles that it has in 3D.
    [[nodiscard]] Corners corners() const {
        return mesh ? cornersOf(std::get<Mesh>(*mesh), outline->swims) : cornersOf(*outline);
    }
    bool operator==(const Appearance&) const = default;
};

bool showsGround(const Scene& scene);

/// Returns the shape whose homes colour the boids, or null unless view.color is "picture" and there is one.
std::shared_ptr<const ShapeField> coloringShapeOf(const Simulation& simulation);

/// Returns a boid's position along the palette, as the function of this name in shaders/draw/look.glsl does.
inline float fractionOfId(std::uint32_t id) {
    return static_cast<float>(id * 0x9E3779B9U >> 24) / 255;
}

}  // namespace murmur
