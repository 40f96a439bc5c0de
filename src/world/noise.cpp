#include "world/noise.h"

#include "base/parallel.h"
#include "base/portable_math.h"

namespace murmur {
namespace {

constexpr double kLongestSide = 2048;
constexpr double kShortestSide = 256;
constexpr double kTexelsPerCycle = 32;

/// The position of a row or column of texels on one octave's lattice.
struct Crossing {
    int cell;
    float part;
    float fade;
};

std::vector<Crossing> crossings(int texels, double cycles, double shift) {
    std::vector<Crossing> all;
    for (int i = 0; i < texels; ++i) {
        const double place = cycles * i / (texels - 1) + shift;
        const double t = place - std::floor(place);
        all.push_back({static_cast<int>(place), static_cast<float>(t),
                       static_cast<float>(t * t * t * (t * (t * 6 - 15) + 10))});
    }
    return all;
}

void addOctave(Plane& plane, const TerrainRecipe& recipe, int octave, std::array<double, 2> cycles) {
    RandomStream shifts(recipe.seed, RandomStream::Use::Terrain, octave, ~0ULL);
    const std::vector<Crossing> columns = crossings(plane.width, cycles[0], shifts.fraction());
    const std::vector<Crossing> rows = crossings(plane.height, cycles[1], shifts.fraction());

    const int across = columns.back().cell + 2;
    std::vector<std::array<float, 2>> gradients;
    for (int y = 0; y < rows.back().cell + 2; ++y) {
        for (int x = 0; x < across; ++x) {
            const auto repeated = [&](int cell, int axis) -> std::uint64_t {
                return recipe.tiles ? cell % static_cast<int>(cycles[axis]) : cell;
            };
            const Point way = RandomStream(recipe.seed, RandomStream::Use::Terrain, octave,
                                           repeated(y, 1) << 32 | repeated(x, 0))
                                  .direction(2);
            gradients.push_back({static_cast<float>(way[0]), static_cast<float>(way[1])});
        }
    }

    const float strength = 1 / static_cast<float>(1 << octave);
    parallelFor(plane.height, 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t y = begin; y < end; ++y) {
            const Crossing row = rows[y];
            for (int x = 0; x < plane.width; ++x) {
                const Crossing column = columns[x];
                const auto corner = [&](int right, int down) {
                    const auto& gradient = gradients[(row.cell + down) * across + column.cell + right];
                    return gradient[0] * (column.part - static_cast<float>(right)) +
                           gradient[1] * (row.part - static_cast<float>(down));
                };
                const float top = corner(0, 0) + (corner(1, 0) - corner(0, 0)) * column.fade;
                const float bottom = corner(0, 1) + (corner(1, 1) - corner(0, 1)) * column.fade;
                plane.at(x, static_cast<int>(y)) += strength * (top + (bottom - top) * row.fade);
            }
        }
    });
}

}  // namespace

Plane noiseHeights(const TerrainRecipe& recipe) {
    std::array<double, 2> cycles{};
    std::array<int, 2> texels{};
    for (int axis = 0; axis < 2; ++axis) {
        cycles[axis] = std::min(recipe.extent[axis] * recipe.noiseScale, kMaxNoiseCycles);
        if (recipe.tiles) cycles[axis] = std::max(std::round(cycles[axis]), 1.0);
        const double finest = cycles[axis] * (1 << (recipe.octaves - 1));
        texels[axis] =
            static_cast<int>(std::clamp(finest * kTexelsPerCycle, kShortestSide, kLongestSide)) + 1;
    }
    Plane plane(texels[0], texels[1]);
    if (recipe.noiseScale == 0) return plane;
    for (int octave = 0; octave < recipe.octaves && std::max(cycles[0], cycles[1]) <= kMaxNoiseCycles;
         ++octave) {
        addOctave(plane, recipe, octave, cycles);
        for (double& count : cycles) count *= 2;
    }
    plane.stretch();
    return plane;
}

void Plane::stretch() {
    const auto [lowest, highest] = std::ranges::minmax(values);
    const double scale = highest > lowest ? 65535 / (static_cast<double>(highest) - lowest) : 0;
    for (float& value : values) value = static_cast<float>((static_cast<double>(value) - lowest) * scale);
}

}  // namespace murmur
