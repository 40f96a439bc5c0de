#include "world/obstacle_field.h"

#include <bit>

#include "base/parallel.h"
#include "base/portable_math.h"
#include "world/obstacle_distances.h"
#include "world/terrain.h"

namespace murmur {
namespace {

using Cell = std::array<int, 3>;

constexpr std::uint32_t kNoWayOut = ~0U;

std::uint32_t packed(const Cell& numbers) {
    return numbers[0] | numbers[1] << 10 | numbers[2] << 20;
}

/// The values that encodeCell() needs, which are the same for the whole field.
struct Encoding {
    float toCorner;
    /// In a crease, the gradient can lean toward a closed cell, and a boid that follows it stays pressed to
    /// that cell's face. Meshes have many creases. Other fields keep the plain gradient, so that their
    /// results do not change.
    bool mindsCreases;
};

bool hasMesh(const FieldRecipe& recipe) {
    return std::ranges::any_of(recipe.obstacles,
                               [](const Obstacle& obstacle) { return obstacle.mesh().has_value(); });
}

std::uint32_t normalAt(const ObstacleField& field, const Cell& at, const Encoding& encoding) {
    const FieldLayout& layout = field.layout;
    Point gradient{};
    for (int axis = 0; axis < layout.world.dimensions; ++axis) {
        const auto beside = [&](int way) {
            return field.distances[layout.index(layout.beside(at, axis, way))];
        };
        gradient[axis] = (beside(1) - beside(-1)) / layout.cell[axis];
        if (encoding.mindsCreases && std::max(beside(1), beside(-1)) - encoding.toCorner < field.skin)
            gradient[axis] = 0;
    }
    const double scale = gradient == Point{} ? 0 : 511 / lengthOf(gradient);
    const auto part = [&](int axis) { return 512 + static_cast<int>(gradient[axis] * scale); };
    return packed({part(0), part(1), part(2)});
}

/// Returns, for each column of cells, the height of the highest ground under it.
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

template <class Visit>
void forNeighbors(const FieldLayout& layout, std::size_t index, const Visit& visit) {
    const Cell at = layout.cellAt(index);
    for (int axis = 0; axis < layout.world.dimensions; ++axis) {
        for (const int way : {-1, 1}) visit(layout.index(layout.beside(at, axis, way)));
    }
}

/// Marks the cells whose way out may depend on the `changed` blocks: those that a chain of closed cells, with
/// gaps of at most one open cell, joins to them.
std::vector<bool> cellsAffectedBy(const FieldLayout& layout, std::span<const Block> changed,
                                  const std::vector<std::uint32_t>& ways) {
    std::vector<bool> affected(layout.cells());
    std::vector<std::size_t> pending;
    const auto mark = [&](std::size_t index) {
        if (!affected[index]) pending.push_back(index);
        affected[index] = true;
    };
    for (const Block& block : changed)
        block.forEachCell([&](const Cell& at) { forNeighbors(layout, layout.index(at), mark); });
    while (!pending.empty()) {
        const std::size_t from = pending.back();
        pending.pop_back();
        forNeighbors(layout, from, [&](std::size_t next) {
            if (ways[from] == kNoWayOut || ways[next] == kNoWayOut) mark(next);
        });
    }
    return affected;
}

/// Points each closed cell at a nearby open one above the ground, by flooding inward. With `changed`, the
/// cells that those blocks cannot affect keep the ways that they have.
void findWaysOut(ObstacleField& field, const std::vector<Block>* changed) {
    const FieldLayout& layout = field.layout;
    const std::vector<double> tops = field.recipe.ground ? groundTops(field) : std::vector<double>();
    const double floor = layout.world.dimensions == 3 ? layout.world.origin[1] : -HUGE_VAL;
    const auto isClosed = [&](std::size_t index) {
        return std::bit_cast<float>(field.words[2 * index]) < field.skin;
    };
    std::vector<std::uint32_t> ways(layout.cells(), kNoWayOut);
    bool anyRoom = false;
    Block{{}, layout.size}.forEachCell([&](const Cell& at) {
        const std::size_t index = layout.index(at);
        const double ground = tops.empty() ? floor : tops[at[2] * layout.size[0] + at[0]];
        if (isClosed(index) || layout.middle(at[1], 1) - 0.45 * layout.cell[1] < ground) return;
        ways[index] = packed(at);
        anyRoom = true;
    });
    if (!anyRoom) throw InputError("the obstacles fill the whole world; leave the boids some room");

    std::vector<std::size_t> front;
    const std::vector<bool> affected =
        changed != nullptr ? cellsAffectedBy(layout, *changed, ways) : std::vector(ways.size(), true);
    for (std::size_t index = 0; index < ways.size(); ++index) {
        if (ways[index] != kNoWayOut || !affected[index]) continue;
        forNeighbors(layout, index, [&](std::size_t next) {
            if (ways[next] != kNoWayOut) front.push_back(next);
        });
    }
    for (std::size_t done = 0; done < front.size(); ++done) {
        const std::size_t from = front[done];
        forNeighbors(layout, from, [&](std::size_t next) {
            if (ways[next] != kNoWayOut) return;
            ways[next] = ways[from];
            front.push_back(next);
            if (isClosed(next)) field.words[2 * next + 1] = ways[next];
        });
    }
}

bool differsOnlyInObstacles(const FieldRecipe& before, const FieldRecipe& after) {
    return before.world == after.world && before.image == after.image && before.invert == after.invert &&
           before.extendsImage == after.extendsImage && before.isUnbounded == after.isUnbounded &&
           hasMesh(before) == hasMesh(after);
}

/// Returns the obstacles of both lists that remain after removing their common prefix and suffix.
std::vector<Obstacle> changesBetween(std::span<const Obstacle> before, std::span<const Obstacle> after) {
    while (!before.empty() && !after.empty() && before.front() == after.front()) {
        before = before.subspan(1);
        after = after.subspan(1);
    }
    while (!before.empty() && !after.empty() && before.back() == after.back()) {
        before = before.first(before.size() - 1);
        after = after.first(after.size() - 1);
    }
    std::vector<Obstacle> changes(before.begin(), before.end());
    changes.insert(changes.end(), after.begin(), after.end());
    return changes;
}

void encodeCell(ObstacleField& field, const Cell& at, const Encoding& encoding) {
    const std::size_t index = field.layout.index(at);
    field.words[2 * index] = std::bit_cast<std::uint32_t>(field.distances[index] - encoding.toCorner);
    field.words[2 * index + 1] = normalAt(field, at, encoding);
}

void encodeBlocks(ObstacleField& field, const std::vector<Block>& blocks) {
    const FieldLayout& layout = field.layout;
    const Encoding encoding{static_cast<float>(0.505 * lengthOf(layout.cell)), hasMesh(field.recipe)};
    parallelFor(blocks.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (const Block& block : std::span(blocks).subspan(begin, end - begin))
            block.forEachCell([&](const Cell& at) { encodeCell(field, at, encoding); });
    });
    // A normal depends on the adjacent cells, so the cells just outside each block are encoded again too.
    for (const Block& block : blocks) {
        for (int axis = 0; axis < layout.world.dimensions; ++axis) {
            for (const int way : {-1, 1}) {
                Block face = block;
                face.low[axis] = way < 0 ? block.low[axis] : block.end[axis] - 1;
                face.end[axis] = face.low[axis] + 1;
                face.forEachCell(
                    [&](const Cell& at) { encodeCell(field, layout.beside(at, axis, way), encoding); });
            }
        }
    }
}

}  // namespace

FieldRecipe FieldRecipe::of(const Scene& scene, const std::shared_ptr<const Terrain>& terrain) {
    FieldRecipe recipe{World(scene),
                       obstaclesOf(scene, false),
                       nullptr,
                       scene[key::avoid_invert],
                       scene.groundHeight() > 0 ? terrain : nullptr,
                       scene.groundHeight(),
                       scene.rulesVersion >= 3,
                       scene.program() != nullptr && scene.program()->readsWalls};
    if (!scene[key::avoid_image].empty()) recipe.image = scene.attachments.at(scene[key::avoid_image]);
    return recipe;
}

FieldLayout::FieldLayout(const World& of, bool isUnbounded) : world(of) {
    const double spread = 1 + 2 * world.margin();
    const double longest = *std::max_element(world.size.begin(), world.size.end());
    const double mostAcross = world.dimensions == 2 ? 1024 : 160;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        size[axis] = static_cast<int>(std::ceil(mostAcross * (world.size[axis] / longest)));
        low[axis] = world.origin[axis] - world.margin() * world.size[axis];
        cell[axis] = spread * world.size[axis] / size[axis];
    }
    band = spread * (isUnbounded ? lengthOf(world.size) : longest / 8);
}

float FieldLayout::skin() const {
    return static_cast<float>(0.25 * lengthOf(cell));
}

void FieldLayout::describe(StepConstants& constants) const {
    for (int axis = 0; axis < 3; ++axis) {
        constants.fieldSize[axis] = size[axis];
        constants.fieldCellsPerBox[axis] = static_cast<float>(size[axis] / (1 + 2 * world.margin()));
    }
    constants.fieldMargin = static_cast<float>(world.margin());
    constants.fieldSkin = skin();
}

ObstacleField::ObstacleField(FieldRecipe from, const ObstacleField* earlier, const Progress& progress)
    : recipe(std::move(from)), layout(recipe.world, recipe.isUnbounded), skin(layout.skin()) {
    const bool isEdit = earlier != nullptr && differsOnlyInObstacles(earlier->recipe, recipe);
    for (std::size_t index = 0; index < recipe.obstacles.size(); ++index) {
        Obstacle& obstacle = recipe.obstacles[index];
        if (obstacle.mesh())
            progress("measuring the meshes",
                     static_cast<double>(index) / static_cast<double>(recipe.obstacles.size()));
        obstacle.measureMesh(layout.cell[0],
                             isEdit ? earlier->recipe.obstacles : std::span<const Obstacle>());
    }
    std::vector<Block> stale;
    if (isEdit) {
        wallDistances = earlier->wallDistances;
        distances = earlier->distances;
        words = earlier->words;
        stale =
            blocksTouchedBy(layout, changesBetween(earlier->recipe.obstacles, recipe.obstacles), distances);
    } else {
        if (recipe.image) {
            wallDistances = std::make_shared<const std::vector<float>>(distancesToWalls(layout, recipe));
        }
        distances.resize(layout.cells());
        words.resize(2 * layout.cells());
        stale = allBlocks(layout);
    }
    for (const Block& block : stale) {
        block.forEachCell([&](const Cell& at) {
            const std::size_t index = layout.index(at);
            distances[index] = wallDistances ? (*wallDistances)[index] : static_cast<float>(layout.band);
        });
    }
    addObstacles(layout, stale, recipe.obstacles, distances, progress);
    encodeBlocks(*this, stale);
    // Over ground, all closed cells are joined, and the ground itself may have changed.
    findWaysOut(*this, isEdit && !recipe.ground && !earlier->recipe.ground ? &stale : nullptr);
}

}  // namespace murmur
