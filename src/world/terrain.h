#pragma once

#include "base/messages.h"
#include "scene/glsl_types.h"
#include "scene/scene.h"

namespace murmur {

/// Holds the keys that define a terrain, so that it is rebuilt only when one of them changes.
struct TerrainRecipe {
    SharedAttachment image;  ///< Null for noise.
    std::array<double, 2> extent{};
    bool coded = false;
    bool stretch = false;
    bool invert = false;
    double smoothing = 0;
    std::uint64_t seed = 0;
    double noiseScale = 0;
    int octaves = 0;
    bool tiles = false;

    static TerrainRecipe of(const Scene& scene);
    bool operator==(const TerrainRecipe&) const = default;
};

/// Heights and slopes over the world's x and y (x and z in 3D), on a grid of at least 2 x 2 texels.
struct Terrain {
    TerrainRecipe recipe;
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> heights;  ///< 0 to 65535.
    std::vector<std::uint32_t> slopes;   ///< Downhill x and y in 16 bits each, offset by 32768.
    vec4 mapping{};                      ///< texel = fraction of the box * [0, 1] + [2, 3]
    double steepest = 0;                 ///< The slope stored as 1, in full heights per world unit.

    Terrain(const TerrainRecipe& from, const Progress& progress);
    void describe(StepConstants& constants) const;
};

}  // namespace murmur
