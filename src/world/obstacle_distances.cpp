// A block of cells is halved recursively, and each half keeps only the obstacles that could be the nearest
// somewhere in it. The result is the same as testing every obstacle from every cell.
#include "world/obstacle_distances.h"

#include "base/parallel.h"
#include "base/portable_math.h"

namespace murmur {
namespace {

using Cell = std::array<int, 3>;
using Candidates = std::vector<const Obstacle*>;

constexpr int kCellsInLeaf = 32;
constexpr int kCellsInBatch = 4096;

std::array<Block, 2> halvesOf(const Block& block) {
    int longest = 0;
    for (const int axis : {1, 2}) longest = block.side(axis) > block.side(longest) ? axis : longest;
    std::array<Block, 2> both = {block, block};
    both[0].end[longest] = both[1].low[longest] = block.low[longest] + block.side(longest) / 2;
    return both;
}

/// The periodic copies of one coordinate in a world that wraps.
struct Copies {
    std::array<double, 3> places{};
    std::size_t count = 0;

    [[nodiscard]] std::span<const double> all() const { return {places.data(), count}; }
};

/// Returns the copies of `place` from which the obstacle may be within `reach`.
Copies copiesNear(const World& world, const Obstacle& obstacle, double place, int axis, double reach) {
    if (axis >= world.dimensions) return {{}, 1};
    const double farthest = obstacle.halfExtent()[axis] + reach;
    const double size = world.size[axis];
    const double center = obstacle.center()[axis];
    if (world.wraps()) place -= size * std::round((place - center) / size);
    // Only a slanting wall can be nearer from a farther copy.
    const int turns = world.wraps() && obstacle.slants() && std::isfinite(farthest) ? 1 : 0;
    Copies copies;
    for (int turn = -turns; turn <= turns; ++turn) {
        if (std::abs(place + turn * size - center) <= farthest)
            copies.places[copies.count++] = place + turn * size;
    }
    return copies;
}

/// Returns the smallest distance over all the copies, or infinity if an axis has none.
double nearestOver(const Obstacle& obstacle, const Copies& across, const Copies& down, const Copies& deep) {
    double nearest = HUGE_VAL;
    for (const double z : deep.all()) {
        for (const double y : down.all()) {
            for (const double x : across.all()) nearest = std::min(nearest, obstacle.distanceTo({x, y, z}));
        }
    }
    return nearest;
}

/// A wall that runs round the world several times is cut off, so its distance jumps from cell to cell.
bool isCutOff(const World& world, const Obstacle& obstacle) {
    const auto isLong = [&](int axis) { return obstacle.halfExtent()[axis] > world.size[axis]; };
    return world.wraps() && obstacle.slants() && (isLong(0) || isLong(world.dimensions - 1));
}

/// Returns the candidates that may be the nearest somewhere in the block, and at most `farthest` away.
Candidates candidatesWithin(const FieldLayout& layout, const Block& block, const Candidates& candidates,
                            double farthest) {
    Point middle{};
    Point half{};
    for (int axis = 0; axis < layout.world.dimensions; ++axis) {
        half[axis] = 0.5 * block.side(axis) * layout.cell[axis];
        middle[axis] = layout.low[axis] + block.low[axis] * layout.cell[axis] + half[axis];
    }
    // No distance changes by more than this between the block's centre and the centre of any of its cells.
    const double radius = lengthOf(half);
    std::vector<double> distances;
    double nearest = farthest;
    for (const Obstacle* obstacle : candidates) {
        if (isCutOff(layout.world, *obstacle)) {
            distances.push_back(-HUGE_VAL);
            continue;
        }
        const auto along = [&](int axis) {
            return copiesNear(layout.world, *obstacle, middle[axis], axis, layout.band + radius);
        };
        // A mesh's grid can vary faster than a true distance, so only its bounding box is used here.
        if (obstacle->mesh()) {
            distances.push_back(nearestOver(obstacle->unmeasured(), along(0), along(1), along(2)));
            continue;
        }
        distances.push_back(nearestOver(*obstacle, along(0), along(1), along(2)));
        nearest = std::min(nearest, distances.back() + radius);
    }
    Candidates kept;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (distances[i] - radius <= nearest) kept.push_back(candidates[i]);
    }
    return kept;
}

void fillLeaf(const FieldLayout& layout, const Block& block, const Candidates& candidates,
              std::vector<float>& distances) {
    std::array<std::array<Copies, kCellsInLeaf>, 3> copies;
    for (const Obstacle* obstacle : candidates) {
        for (int axis = 0; axis < 3; ++axis) {
            for (int i = 0; i < block.side(axis); ++i)
                copies[axis][i] = copiesNear(layout.world, *obstacle,
                                             layout.middle(block.low[axis] + i, axis), axis, layout.band);
        }
        for (int z = 0; z < block.side(2); ++z) {
            for (int y = 0; y < block.side(1); ++y) {
                float* row = &distances[layout.index({block.low[0], block.low[1] + y, block.low[2] + z})];
                for (int x = 0; x < block.side(0); ++x)
                    row[x] = std::min(row[x], static_cast<float>(nearestOver(*obstacle, copies[0][x],
                                                                             copies[1][y], copies[2][z])));
            }
        }
    }
}

/// Calls `visit(part, candidates)` for each part of at most `mostCells` that any obstacle is near, in the
/// halves that lie in one of the `wanted` blocks or hold one.
template <class Visit>
void divide(const FieldLayout& layout, const Block& block, std::span<const Block> wanted,
            const Candidates& candidates, int mostCells, const Visit& visit) {
    if (std::ranges::none_of(wanted, [&](const Block& other) { return block.overlaps(other); })) return;
    const Candidates kept = candidatesWithin(layout, block, candidates, layout.band);
    if (kept.empty()) return;
    if (block.cells() <= mostCells) return visit(block, kept);
    for (const Block& half : halvesOf(block)) divide(layout, half, wanted, kept, mostCells, visit);
}

/// Calls `visit(block, candidates)` for each of `blocks` that an obstacle is near. They are from allBlocks().
template <class Visit>
void forBlocksNear(const FieldLayout& layout, std::span<const Block> blocks,
                   std::span<const Obstacle> obstacles, const Visit& visit) {
    Candidates all;
    for (const Obstacle& obstacle : obstacles) all.push_back(&obstacle);
    divide(layout, {{}, layout.size}, blocks, all, kCellsInBatch, visit);
}

void listBlocks(const Block& block, std::vector<Block>& blocks) {
    if (block.cells() <= kCellsInBatch) return blocks.push_back(block);
    for (const Block& half : halvesOf(block)) listBlocks(half, blocks);
}

}  // namespace

std::vector<Block> allBlocks(const FieldLayout& layout) {
    std::vector<Block> blocks;
    listBlocks({{}, layout.size}, blocks);
    return blocks;
}

std::vector<Block> blocksTouchedBy(const FieldLayout& layout, std::span<const Obstacle> obstacles,
                                   const std::vector<float>& distances) {
    std::vector<Block> blocks;
    forBlocksNear(layout, allBlocks(layout), obstacles, [&](const Block& block, const Candidates& near) {
        float farthest = -HUGE_VALF;
        block.forEachCell(
            [&](const Cell& at) { farthest = std::max(farthest, distances[layout.index(at)]); });
        if (!candidatesWithin(layout, block, near, farthest).empty()) blocks.push_back(block);
    });
    return blocks;
}

void addObstacles(const FieldLayout& layout, std::span<const Block> blocks,
                  std::span<const Obstacle> obstacles, std::vector<float>& distances,
                  const Progress& progress) {
    constexpr std::string_view kTask = "placing the obstacles";
    std::vector<std::pair<Block, Candidates>> batches;
    forBlocksNear(layout, blocks, obstacles, [&](const Block& block, const Candidates& near) {
        batches.emplace_back(block, near);
        progress(kTask, 0);
    });
    const auto fill = [&](std::size_t batch) {
        const auto& [block, candidates] = batches[batch];
        divide(layout, block, {&block, 1}, candidates, kCellsInLeaf,
               [&](const Block& leaf, const Candidates& near) { fillLeaf(layout, leaf, near, distances); });
    };
    parallelInStages(batches.size(), fill, [&](double done) { progress(kTask, done); });
}

}  // namespace murmur
