#include "world/obstacle_distances.h"

#include "base/parallel.h"
#include "base/portable_math.h"
#include "world/noise.h"

namespace murmur {
namespace {

/// Marks each cell that a wall pixel overlaps with 0, so that thin lines survive, and the rest with `far`.
Plane markWalls(const FieldLayout& layout, const FieldRecipe& recipe, float far) {
    const auto& image = std::get<GreyImage>(*recipe.image);
    const int depth = layout.world.dimensions - 1;
    Plane plane(layout.size[0], layout.size[depth]);
    std::fill(plane.values.begin(), plane.values.end(), far);
    const auto cellsUnder = [&](int pixel, int pixels, int cells) {
        const auto edge = [&](int at) -> double {
            if (recipe.extendsImage && (at == 0 || at == pixels)) return at == 0 ? 0 : cells;
            return (static_cast<double>(at) / pixels + layout.world.margin()) /
                   (1 + 2 * layout.world.margin()) * cells;
        };
        return std::pair(static_cast<int>(edge(pixel)),
                         std::min(static_cast<int>(std::ceil(edge(pixel + 1))), cells));
    };
    const GreyImage::Levels& levels = image.asWalls();
    for (int y = 0; y < image.height; ++y) {
        const auto [top, bottom] = cellsUnder(y, image.height, plane.height);
        for (int x = 0; x < image.width; ++x) {
            if (GreyImage::isDark(levels[static_cast<std::size_t>(y) * image.width + x]) == recipe.invert)
                continue;
            const auto [left, right] = cellsUnder(x, image.width, plane.width);
            for (int row = top; row < bottom; ++row) std::fill_n(&plane.at(left, row), right - left, 0.0F);
        }
    }
    return plane;
}

/// Runs one axis of a squared distance transform, out to `layout.band`. The result is transposed.
Plane spreadAlongColumns(const Plane& squares, double cellSide, const FieldLayout& layout) {
    const int reach =
        static_cast<int>(std::min<double>(std::ceil(layout.band / cellSide) + 2, squares.height));
    Plane spread(squares.height, squares.width);
    parallelFor(squares.height, 16, [&](std::size_t begin, std::size_t end) {
        std::vector<float> best(squares.width);
        for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
            std::copy_n(&squares.at(0, y), squares.width, best.begin());
            for (int step = -reach; step <= reach; ++step) {
                const int row =
                    layout.world.wraps() ? (y + step + squares.height) % squares.height : y + step;
                if (row < 0 || row >= squares.height || step == 0) continue;
                // Measure to the near side of the wall's cell, not to its centre.
                const double gap = (std::abs(step) - 0.5) * cellSide;
                const auto added = static_cast<float>(gap * gap);
                const float* in = &squares.at(0, row);
                for (int x = 0; x < squares.width; ++x) best[x] = std::min(best[x], in[x] + added);
            }
            for (int x = 0; x < squares.width; ++x) spread.at(y, x) = best[x];
        }
    });
    return spread;
}

}  // namespace

std::vector<float> distancesToWalls(const FieldLayout& layout, const FieldRecipe& recipe) {
    const int depth = layout.world.dimensions - 1;
    Plane squares = markWalls(layout, recipe, static_cast<float>(layout.band * layout.band));
    squares = spreadAlongColumns(squares, layout.cell[depth], layout);
    squares = spreadAlongColumns(squares, layout.cell[0], layout);

    std::vector<float> distances(layout.cells());
    const auto inside = static_cast<float>(-0.5 * layout.cell[0]);
    for (std::size_t index = 0; index < distances.size(); ++index) {
        const std::array<int, 3> at = layout.cellAt(index);
        const float square = squares.at(at[0], at[depth]);
        distances[index] = square == 0 ? inside : std::sqrt(square);
    }
    return distances;
}

}  // namespace murmur
