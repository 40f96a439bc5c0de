#pragma once

#include "world/placed_mesh.h"
#include "world/voxels.h"
#include "world/world.h"

namespace murmur {

/// Everything that defines a shape except its position, so that moving the shape needs no rebuild.
struct ShapeRecipe {
    int dimensions = 2;
    std::optional<PlacedMesh> mesh{};
    std::shared_ptr<const GreyImage> picture{};  ///< Used if there is no mesh.
    bool invert = false;
    Point sides{};           ///< The sides of the box that the picture is stretched over.
    int down = 1;            ///< The axis that the picture's columns lie along.
    bool isUpright = false;  ///< The picture's first row is at the top of a 3D world.

    /// The scene must have a shape.
    static ShapeRecipe of(const Scene& scene);
    bool operator==(const ShapeRecipe&) const = default;
};

/// A shape in the form that shaders/common/shape.glsl reads.
struct ShapeField {
    ShapeRecipe recipe;
    Voxels::Cell size;
    Point cell;
    double leash;                      ///< How far from its home a boid roams freely.
    std::vector<std::uint32_t> words;  ///< SHAPE_HOMES homes, and then the cells.
    /// Each home's colour, packed as in GreyImage::colors. It is empty unless the picture has those.
    std::vector<std::uint32_t> homeColors;

    /// Throws InputError if the shape is empty.
    explicit ShapeField(ShapeRecipe from);
    void describe(StepConstants& constants) const;
    /// Returns the index of a boid's home, as homeOf() in the shader finds it.
    static std::uint32_t homeOf(std::uint32_t id) { return id * 0x9E3779B9U >> 16; }
};

}  // namespace murmur
