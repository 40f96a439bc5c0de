#include "world/terrain.h"

#include <numeric>

#include "base/parallel.h"
#include "base/portable_math.h"
#include "world/noise.h"

namespace murmur {
namespace {

constexpr std::size_t kRowsAtOnce = 16;

/// The blur processes this many lines side by side, so that their sums stay in vector registers.
constexpr int kLinesAtOnce = 32;
/// Without an explicit vector type, GCC vectorises along the taps, which takes ten times as long.
using FourLines = float __attribute__((vector_size(4 * sizeof(float))));
using Strip = std::array<FourLines, kLinesAtOnce / 4>;

std::vector<float> gaussianWeights(double deviation, int reach) {
    std::vector<double> heights;
    for (int i = -reach; i <= reach; ++i) heights.push_back(decay(i * i / (2 * deviation * deviation)));
    const double total = std::accumulate(heights.begin(), heights.end(), 0.0);
    std::vector<float> weights(heights.size());
    std::ranges::transform(heights, weights.begin(),
                           [&](double height) { return static_cast<float>(height / total); });
    return weights;
}

Strip weightedSum(const Strip* strips, const std::vector<float>& weights) {
    Strip sums{};
    for (std::size_t tap = 0; tap < weights.size(); ++tap) {
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weights[tap] * strips[tap][i];
    }
    return sums;
}

/// Blurs along one axis. The map is mirrored at its borders, so the opposite side has no influence.
void blur(Plane& plane, int axis, double deviation, const std::function<void(double)>& report) {
    if (deviation < 0.25) return;
    const int length = axis == 0 ? plane.width : plane.height;
    const int lines = axis == 0 ? plane.height : plane.width;
    const int reach = std::min(static_cast<int>(std::ceil(3 * deviation)), length);
    const std::vector<float> weights = gaussianWeights(deviation, reach);
    const auto mirrored = [&](int i) { return i < 0 ? -1 - i : i >= length ? 2 * length - 1 - i : i; };
    const auto at = [&](int along, int line) -> float& {
        return axis == 0 ? plane.at(along, line) : plane.at(line, along);
    };

    const auto blurLines = [&](std::size_t batch) {
        const int first = static_cast<int>(batch) * kLinesAtOnce;
        const int count = std::min(kLinesAtOnce, lines - first);
        std::vector<Strip> padded(length + 2 * reach);
        for (int i = 0; i < std::ssize(padded); ++i) {
            for (int line = 0; line < count; ++line) {
                padded[i][line / 4][line % 4] = at(mirrored(i - reach), first + line);
            }
        }
        for (int i = 0; i < length; ++i) {
            const Strip sums = weightedSum(&padded[i], weights);
            for (int line = 0; line < count; ++line) at(i, first + line) = sums[line / 4][line % 4];
        }
    };
    parallelInStages((lines + kLinesAtOnce - 1) / kLinesAtOnce, blurLines, report);
}

/// Takes central differences, one-sided at a border unless the map tiles (its last texel repeats its first).
Plane downhill(const Plane& heights, int axis, double texelsPerUnit, bool tiles) {
    Plane slope(heights.width, heights.height);
    const int last = (axis == 0 ? heights.width : heights.height) - 1;
    parallelFor(heights.height, kRowsAtOnce, [&](std::size_t begin, std::size_t end) {
        for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
            for (int x = 0; x < heights.width; ++x) {
                const int i = axis == 0 ? x : y;
                const int before = i > 0 ? i - 1 : tiles ? last - 1 : 0;
                const int after = i < last ? i + 1 : tiles ? 1 : last;
                const double drop = axis == 0 ? heights.at(before, y) - heights.at(after, y)
                                              : heights.at(x, before) - heights.at(x, after);
                slope.at(x, y) =
                    static_cast<float>(drop * texelsPerUnit * (tiles || after - before == 2 ? 0.5 : 1));
            }
        }
    });
    return slope;
}

Plane imageHeights(const TerrainRecipe& recipe) {
    const auto& image = std::get<GreyImage>(*recipe.image);
    const GreyImage::Levels& levels = image.asHeights(recipe.coded);
    Plane plane(std::max(image.width, 2), std::max(image.height, 2));
    for (int y = 0; y < plane.height; ++y) {
        const std::size_t row = static_cast<std::size_t>(std::min(y, image.height - 1)) * image.width;
        for (int x = 0; x < plane.width; ++x) plane.at(x, y) = levels[row + std::min(x, image.width - 1)];
    }
    if (recipe.stretch) plane.stretch();
    return plane;
}

}  // namespace

TerrainRecipe TerrainRecipe::of(const Scene& scene) {
    TerrainRecipe recipe;
    recipe.extent = {scene.size()[0], scene.size()[scene.dimensions() - 1]};
    recipe.invert = scene[key::terrain_invert];
    if (scene.attached<GreyImage>(key::terrain_image) != nullptr) {
        recipe.image = scene.attachments.at(scene[key::terrain_image]);
        recipe.coded = scene[key::terrain_encoding] != "grey";
        recipe.stretch = recipe.coded || scene[key::terrain_stretch];
        recipe.smoothing = scene[key::terrain_smoothing];
    } else {
        recipe.seed = scene.seed();
        recipe.noiseScale = scene[key::terrain_noise_scale];
        recipe.octaves = static_cast<int>(scene[key::terrain_octaves]);
        recipe.tiles = scene.edges() == Edges::Wrap;
    }
    return recipe;
}

Terrain::Terrain(const TerrainRecipe& from, const Progress& progress) : recipe(from) {
    Plane levels = recipe.image ? imageHeights(recipe) : noiseHeights(recipe);
    width = levels.width;
    height = levels.height;
    heights.resize(levels.values.size());
    for (std::size_t i = 0; i < heights.size(); ++i) {
        if (recipe.invert) levels.values[i] = 65535 - levels.values[i];
        heights[i] = static_cast<std::uint32_t>(std::lrint(levels.values[i]));
    }

    // An image's values are at its pixel centres, whereas noise is sampled from edge to edge.
    const float inset = recipe.image ? 0 : 1;
    mapping = {static_cast<float>(width) - inset, static_cast<float>(height) - inset, (inset - 1) / 2,
               (inset - 1) / 2};
    std::array<Plane, 2> slope;
    for (int axis = 0; axis < 2; ++axis) {
        slope[axis] = downhill(levels, axis, mapping[axis] / recipe.extent[axis], recipe.tiles);
        for (int along = 0; along < 2; ++along) {
            blur(slope[axis], along, recipe.smoothing,
                 [&](double done) { progress("smoothing the terrain", (2 * axis + along + done) / 4); });
        }
    }

    double largest = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const Point gradient{slope[0].values[i], slope[1].values[i], 0};
        largest = std::max(largest, dotOf(gradient, gradient));
    }
    steepest = std::sqrt(largest) / 65535;
    const double scale = largest > 0 ? 32767 / std::sqrt(largest) : 0;
    slopes.resize(heights.size());
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        const auto part = [&](int axis) {
            return static_cast<std::uint32_t>(static_cast<int>(slope[axis].values[i] * scale) + 32768);
        };
        slopes[i] = part(0) | part(1) << 16;
    }
}

void Terrain::describe(StepConstants& constants) const {
    constants.terrainSize = {width, height, 0, 0};
    constants.terrainMapping = mapping;
}

}  // namespace murmur
