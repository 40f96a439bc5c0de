#include "sim/obstacle_field.h"

#include <bit>

#include "sim/image_walls.h"
#include "sim/obstacle_distances.h"
#include "sim/parallel.h"
#include "sim/portable_math.h"
#include "sim/terrain.h"

namespace murmur {
namespace {

using Cell = std::array<int, 3>;

constexpr std::uint32_t kNoWayOut = ~0U;

std::uint32_t packed(const Cell& numbers) {
    return numbers[0] | numbers[1] << 10 | numbers[2] << 20;
}

std::uint32_t normalAt(const ObstacleField& field, const Cell& at) {
    const FieldLayout& layout = field.layout;
    Point gradient{};
    for (int axis = 0; axis < layout.world.dimensions; ++axis) {
        const auto beside = [&](int way) {
            return field.distances[layout.index(layout.beside(at, axis, way))];
        };
        gradient[axis] = (beside(1) - beside(-1)) / layout.cell[axis];
    }
    const double scale = gradient == Point{} ? 0 : 511 / lengthOf(gradient);
    const auto part = [&](int axis) { return 512 + static_cast<int>(gradient[axis] * scale); };
    return packed({part(0), part(1), part(2)});
}

/// For each column of cells, the top of the ground anywhere under it.
std::vector<double> groundTops(const ObstacleField& field) {
    const FieldLayout& layout = field.layout;
    const Terrain& terrain = *field.recipe.ground;
    const auto texelsUnder = [&](int at, int axis, int side) {
        const int last = (side == 0 ? terrain.width : terrain.height) - 1;
        const double fraction =
            (layout.middle(at, axis) - layout.world.origin[axis]) / layout.world.size[axis];
        const double middle =
            (1 - std::abs(1 - std::abs(fraction))) * terrain.mapping[side] + terrain.mapping[side + 2];
        const double half = layout.cell[axis] / layout.world.size[axis] * terrain.mapping[side] / 2 + 1;
        return std::pair(std::clamp(static_cast<int>(middle - half), 0, last),
                         std::clamp(static_cast<int>(middle + half), 0, last));
    };
    std::vector<double> tops;
    for (int z = 0; z < layout.size[2]; ++z) {
        const auto [top, bottom] = texelsUnder(z, 2, 1);
        for (int x = 0; x < layout.size[0]; ++x) {
            const auto [left, right] = texelsUnder(x, 0, 0);
            std::uint32_t highest = 0;
            for (int row = top; row <= bottom; ++row) {
                const auto first = terrain.heights.begin() + static_cast<std::ptrdiff_t>(row) * terrain.width;
                highest = std::max(highest, *std::max_element(first + left, first + right + 1));
            }
            tops.push_back(layout.world.origin[1] + field.recipe.groundHeight * highest / 65535);
        }
    }
    return tops;
}

/// Points each closed cell at a nearby open one above the ground, by flooding inward.
void findWaysOut(ObstacleField& field) {
    const FieldLayout& layout = field.layout;
    const std::vector<double> tops = field.recipe.ground ? groundTops(field) : std::vector<double>();
    const double floor = layout.world.dimensions == 3 ? layout.world.origin[1] : -HUGE_VAL;
    const auto isClosed = [&](std::size_t index) {
        return std::bit_cast<float>(field.words[2 * index]) < field.skin;
    };
    std::vector<std::uint32_t> ways(layout.cells(), kNoWayOut);
    bool anyRoom = false;
    for (std::size_t index = 0; index < ways.size(); ++index) {
        const Cell at = layout.cellAt(index);
        const double ground = tops.empty() ? floor : tops[at[2] * layout.size[0] + at[0]];
        if (isClosed(index) || layout.middle(at[1], 1) - 0.45 * layout.cell[1] < ground) continue;
        ways[index] = packed(at);
        anyRoom = true;
    }
    if (!anyRoom) throw InputError("the obstacles fill the whole world; leave the boids some room");

    std::vector<std::size_t> front;
    const auto forNeighbors = [&](std::size_t index, const auto& visit) {
        const Cell at = layout.cellAt(index);
        for (int axis = 0; axis < layout.world.dimensions; ++axis) {
            for (const int way : {-1, 1}) visit(layout.index(layout.beside(at, axis, way)));
        }
    };
    for (std::size_t index = 0; index < ways.size(); ++index) {
        if (ways[index] != kNoWayOut) continue;
        forNeighbors(index, [&](std::size_t next) {
            if (ways[next] != kNoWayOut) front.push_back(next);
        });
    }
    for (std::size_t done = 0; done < front.size(); ++done) {
        const std::size_t from = front[done];
        forNeighbors(from, [&](std::size_t next) {
            if (ways[next] != kNoWayOut) return;
            ways[next] = ways[from];
            front.push_back(next);
            if (isClosed(next)) field.words[2 * next + 1] = ways[next];
        });
    }
}

bool onlyAdds(const FieldRecipe& before, const FieldRecipe& after) {
    return before.world == after.world && before.image == after.image && before.invert == after.invert &&
           before.obstacles.size() <= after.obstacles.size() &&
           std::equal(before.obstacles.begin(), before.obstacles.end(), after.obstacles.begin());
}

}  // namespace

FieldRecipe FieldRecipe::of(const Scene& scene, const std::shared_ptr<const Terrain>& terrain) {
    FieldRecipe recipe{World(scene),
                       {},
                       nullptr,
                       scene[key::avoid_invert],
                       scene.groundHeight() > 0 ? terrain : nullptr,
                       scene.groundHeight()};
    for (const Settings& keys : scene.obstacles) recipe.obstacles.emplace_back(keys, scene);
    if (!scene[key::avoid_image].empty()) recipe.image = scene.attachments.at(scene[key::avoid_image]);
    return recipe;
}

FieldLayout::FieldLayout(const World& of) : world(of) {
    const double spread = 1 + 2 * world.margin();
    const double longest = *std::max_element(world.size.begin(), world.size.end());
    const double mostAcross = world.dimensions == 2 ? 1024 : 160;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        size[axis] = static_cast<int>(std::ceil(mostAcross * (world.size[axis] / longest)));
        low[axis] = world.origin[axis] - world.margin() * world.size[axis];
        cell[axis] = spread * world.size[axis] / size[axis];
    }
    band = spread * longest / 8;
}

ObstacleField::ObstacleField(FieldRecipe from, const ObstacleField* earlier, const Progress& progress)
    : recipe(std::move(from)), layout(recipe.world), skin(static_cast<float>(0.25 * lengthOf(layout.cell))) {
    std::size_t done = 0;
    if (earlier != nullptr && onlyAdds(earlier->recipe, recipe)) {
        distances = earlier->distances;
        done = earlier->recipe.obstacles.size();
    } else if (recipe.image) {
        distances = distancesToWalls(layout, std::get<GreyImage>(*recipe.image), recipe.invert);
    } else {
        distances.assign(layout.cells(), static_cast<float>(layout.band));
    }
    addObstacles(layout, std::span(recipe.obstacles).subspan(done), distances, progress);

    words.resize(2 * layout.cells());
    const auto toCorner = static_cast<float>(0.505 * lengthOf(layout.cell));
    parallelFor(layout.cells(), 1 << 14, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            words[2 * index] = std::bit_cast<std::uint32_t>(distances[index] - toCorner);
            words[2 * index + 1] = normalAt(*this, layout.cellAt(index));
        }
    });
    findWaysOut(*this);
}

void ObstacleField::describe(StepConstants& constants) const {
    for (int axis = 0; axis < 3; ++axis) {
        constants.fieldSize[axis] = layout.size[axis];
        constants.fieldCellsPerBox[axis] =
            static_cast<float>(layout.size[axis] / (1 + 2 * layout.world.margin()));
    }
    constants.fieldMargin = static_cast<float>(layout.world.margin());
    constants.fieldSkin = skin;
}

}  // namespace murmur
