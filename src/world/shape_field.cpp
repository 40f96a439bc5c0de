#include "world/shape_field.h"

#include "base/parallel.h"
#include "base/portable_math.h"

namespace murmur {
namespace {

/// Text or a mesh with no size of its own fills this fraction of the world.
constexpr double kDefaultFraction = 0.8;
/// The depth of 3D text, as a fraction of its shorter side.
constexpr double kLetteringDepth = 0.2;
/// Leashes are these fractions of the side of a square or cube with the shape's area or volume.
constexpr double kFlatLeash = 0.045;
constexpr double kSolidLeash = 0.13;

/// Splits a small picture's pixels to keep its edges sharp. The maximum comes from a home's coordinates,
/// which have 11, 11 and 10 bits.
int cellsForPixels(int pixels, int dimensions) {
    constexpr int kMinCells = 512;
    return std::min(pixels * ((kMinCells + pixels - 1) / pixels), dimensions == 2 ? 2040 : 1020);
}

/// Returns whether at least half the pixels under a cell are dark. `at` and `cells` are (column, row).
bool isFilledByPicture(const ShapeRecipe& recipe, std::array<int, 2> at, std::array<int, 2> cells) {
    const GreyImage& picture = *recipe.picture;
    const auto pixelsUnder = [&](int side, int pixels) {
        const int first = at[side] * pixels / cells[side];
        return std::pair(first, std::max((at[side] + 1) * pixels / cells[side], first + 1));
    };
    const auto [left, right] = pixelsUnder(0, picture.width);
    const auto [top, bottom] = pixelsUnder(1, picture.height);
    int filled = 0;
    for (int y = top; y < bottom; ++y) {
        const std::uint16_t* row = &picture.asWalls()[static_cast<std::size_t>(y) * picture.width];
        for (int x = left; x < right; ++x) filled += GreyImage::isDark(row[x]) != recipe.invert ? 1 : 0;
    }
    return 2 * filled >= (right - left) * (bottom - top);
}

/// In 3D, the picture becomes one thick layer of cells.
Voxels voxelsOfPicture(const ShapeRecipe& recipe) {
    const std::array cells = {cellsForPixels(recipe.picture->width, recipe.dimensions),
                              cellsForPixels(recipe.picture->height, recipe.dimensions)};
    Voxels::Cell size{1, 1, 1};
    size[0] = cells[0];
    size[recipe.down] = cells[1];
    Point cell{1, 1, 1};
    for (int axis = 0; axis < recipe.dimensions; ++axis) {
        cell[axis] = recipe.sides[axis] / size[axis];
        size[axis] += 2;
    }
    Voxels voxels(size, cell);
    for (int y = 0; y < cells[1]; ++y) {
        Voxels::Cell at = {1, 1, recipe.dimensions - 2};
        at[recipe.down] = recipe.isUpright ? cells[1] - y : y + 1;
        for (at[0] = 1; at[0] <= cells[0]; ++at[0]) {
            if (isFilledByPicture(recipe, {at[0] - 1, y}, cells))
                voxels.fillings[voxels.index(at)] = Voxels::Inside;
        }
    }
    return voxels;
}

/// The surface's cells stick out of the mesh, so they are kept only where there is no inside nearby.
void peelSurface(Voxels& voxels) {
    Voxels core = voxels;
    std::ranges::replace(core.fillings, Voxels::Surface, Voxels::Empty);
    const std::vector<float> toCore = signedDistancesIn(core);
    for (std::size_t index = 0; index < toCore.size(); ++index) {
        if (toCore[index] < 2.5 * voxels.cell[0]) voxels.fillings[index] = core.fillings[index];
    }
}

Voxels voxelsOfShape(const ShapeRecipe& recipe) {
    if (!recipe.mesh) return voxelsOfPicture(recipe);
    const Point half = recipe.mesh->half();
    const double cellsAcross = recipe.dimensions == 2 ? 1024 : 144;
    const double cellSide = std::max(2 * std::ranges::max(half) / cellsAcross, 1e-9);
    Voxels voxels = voxelsOf(recipe.mesh->corners(), half, recipe.dimensions, cellSide);
    if (recipe.dimensions == 3) peelSurface(voxels);
    return voxels;
}

/// Numbers each connected part from 1 to 255. Parts that share a number are far apart, or tiny.
void numberParts(const Voxels& voxels, std::span<std::uint32_t> cells) {
    std::uint32_t parts = 0;
    const auto isUnnumbered = [&](std::size_t index) {
        return voxels.fillings[index] != Voxels::Empty && cells[index] == 0;
    };
    for (std::size_t start = 0; start < cells.size(); ++start) {
        if (!isUnnumbered(start)) continue;
        voxels.flood(start, [&](std::size_t index) {
            if (!isUnnumbered(index)) return false;
            cells[index] = (parts % 255 + 1) << SHAPE_PART_BIT;
            return true;
        });
        ++parts;
    }
}

void addInwardNormals(const Voxels& voxels, std::span<std::uint32_t> cells) {
    const std::vector<float> distances = signedDistancesIn(voxels);
    parallelFor(cells.size(), 4096, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const Voxels::Cell at = voxels.cellAt(index);
            Point inward{};
            for (int axis = 0; axis < 3; ++axis) {
                const auto beside = [&](int way) {
                    return distances[voxels.index(voxels.beside(at, axis, way))];
                };
                inward[axis] = (beside(-1) - beside(1)) / voxels.cell[axis];
            }
            const double scale = inward == Point{} ? 0 : 127 / lengthOf(inward);
            for (int axis = 0; axis < 3; ++axis)
                cells[index] |= (128 + static_cast<int>(inward[axis] * scale)) << 8 * axis;
        }
    });
}

std::vector<Voxels::Cell> filledCells(const Voxels& voxels) {
    std::vector<Voxels::Cell> filled;
    for (std::size_t index = 0; index < voxels.fillings.size(); ++index) {
        if (voxels.fillings[index] != Voxels::Empty) filled.push_back(voxels.cellAt(index));
    }
    return filled;
}

/// Sorts cells from left to right, so that each boid keeps its place in that order from one shape to the
/// next. It sorts by strips of `width`, since evenly spaced picks from single columns would form stripes.
void sortInStrips(std::vector<Voxels::Cell>& cells, const Point& cell, double width) {
    const auto stripOf = [&](const Voxels::Cell& at, int axis) {
        return static_cast<int>(at[axis] * cell[axis] / width);
    };
    std::ranges::stable_sort(
        cells, {}, [&](const Voxels::Cell& at) { return std::pair(stripOf(at, 0), stripOf(at, 1)); });
}

std::uint32_t packedHome(const Voxels::Cell& at) {
    return at[0] | at[1] << SHAPE_HOME_BITS | static_cast<std::uint32_t>(at[2]) << 2 * SHAPE_HOME_BITS;
}

}  // namespace

ShapeRecipe ShapeRecipe::of(const Scene& scene) {
    ShapeRecipe recipe{scene.dimensions()};
    const Point world = scene.size();
    const Vector& size = scene[key::shape_size];
    if (const std::string& name = scene[key::shape_image]; !name.empty()) {
        const SharedAttachment& file = scene.attachments.at(name);
        recipe.picture = {file, &std::get<GreyImage>(*file)};
        recipe.invert = scene[key::shape_invert];
        recipe.sides = size.orElse(world);
        recipe.down = recipe.dimensions - 1;
        return recipe;
    }
    const Point box =
        size.orElse({kDefaultFraction * world[0], kDefaultFraction * world[1], kDefaultFraction * world[2]});
    if (const std::string& name = scene[key::shape_mesh]; !name.empty()) {
        const Point degrees = {scene[key::shape_yaw], scene[key::shape_pitch], scene[key::shape_roll]};
        recipe.mesh.emplace(scene.attachments.at(name), box, degrees, recipe.dimensions);
        return recipe;
    }
    recipe.picture = scene.lettering();
    const double scale = std::min(box[0] / recipe.picture->width, box[1] / recipe.picture->height);
    recipe.sides = {scale * recipe.picture->width, scale * recipe.picture->height, 0};
    recipe.sides[2] = std::min(kLetteringDepth * std::min(recipe.sides[0], recipe.sides[1]), box[2]);
    recipe.isUpright = recipe.dimensions == 3;
    return recipe;
}

ShapeField::ShapeField(ShapeRecipe from) : recipe(std::move(from)) {
    const Voxels voxels = voxelsOfShape(recipe);
    std::vector<Voxels::Cell> filled = filledCells(voxels);
    if (filled.empty()) {
        throw InputError(
            "the shape has nothing to fill: no part of shape.image is {} than mid grey; change its contrast, "
            "or try shape.invert",
            recipe.invert ? "lighter" : "darker");
    }
    size = voxels.size;
    cell = voxels.cell;
    const double room = static_cast<double>(filled.size()) * cell[0] * cell[1];
    leash = recipe.dimensions == 2 ? kFlatLeash * std::sqrt(room) : kSolidLeash * cubeRoot(room * cell[2]);

    sortInStrips(filled, cell, leash);
    words.resize(SHAPE_HOMES + voxels.fillings.size());
    // Divide the sorted cells into equal ranges, and pick one home at random from each.
    for (std::uint64_t home = 0; home < SHAPE_HOMES; ++home)
        words[home] = packedHome(filled[(home * filled.size() + mix64(home) % filled.size()) / SHAPE_HOMES]);
    const std::span cells = std::span(words).subspan(SHAPE_HOMES);
    numberParts(voxels, cells);
    addInwardNormals(voxels, cells);
}

void ShapeField::describe(StepConstants& constants) const {
    for (int axis = 0; axis < 3; ++axis) {
        constants.shapeSize[axis] = size[axis];
        constants.shapeCell[axis] = static_cast<float>(cell[axis]);
        constants.shapeCellsPerUnit[axis] = static_cast<float>(1 / cell[axis]);
    }
    constants.shapeLeash = static_cast<float>(leash);
}

}  // namespace murmur
