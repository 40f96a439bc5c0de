#include "world/shape_field.h"

#include "base/parallel.h"
#include "base/portable_math.h"
#include "world/ink.h"

namespace murmur {
namespace {

/// Text or a mesh with no size of its own fills this fraction of the world.
constexpr double kDefaultFraction = 0.8;
/// The depth of text or a picture that stands in 3D, as a fraction of its shorter side.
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

/// Calls `visit(pixel)` for each pixel under a cell of a picture's voxels, whose border is empty.
template <class Visit>
void forPixelsUnder(const ShapeRecipe& recipe, const Voxels& voxels, const Voxels::Cell& at,
                    const Visit& visit) {
    const GreyImage& picture = *recipe.picture;
    const auto range = [&](int axis, bool isReversed, int pixels) {
        const int cells = voxels.size[axis] - 2;
        const int index = isReversed ? cells - at[axis] : at[axis] - 1;
        const int first = index * pixels / cells;
        return std::pair(first, std::max((index + 1) * pixels / cells, first + 1));
    };
    const auto [left, right] = range(0, false, picture.width);
    const auto [top, bottom] = range(recipe.down, recipe.isUpright, picture.height);
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) visit(static_cast<std::size_t>(y) * picture.width + x);
    }
}

/// Returns the colour of the most opaque pixel that fills a cell, since a clear one may hold any colour.
std::uint32_t colorOfCell(const ShapeRecipe& recipe, const Ink& ink, const Voxels& voxels,
                          const Voxels::Cell& at) {
    const std::vector<std::uint32_t>& colors = recipe.picture->colors;
    std::optional<std::size_t> best;
    forPixelsUnder(recipe, voxels, at, [&](std::size_t pixel) {
        if (ink.isAt(pixel) != recipe.invert && (!best || colors[pixel] >> 24 > colors[*best] >> 24))
            best = pixel;
    });
    return best ? ink.colorAt(*best) : 0;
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
    const Ink ink(*recipe.picture);
    Voxels::Cell at = {1, 1, recipe.dimensions - 2};
    for (at[recipe.down] = 1; at[recipe.down] <= cells[1]; ++at[recipe.down]) {
        for (at[0] = 1; at[0] <= cells[0]; ++at[0]) {
            int majority = 0;
            forPixelsUnder(recipe, voxels, at,
                           [&](std::size_t pixel) { majority += ink.isAt(pixel) != recipe.invert ? 1 : -1; });
            if (majority >= 0) voxels.fillings[voxels.index(at)] = Voxels::Inside;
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

/// Sets how the recipe's picture lies in a box.
void placePicture(ShapeRecipe& recipe, const Point& box, bool stretches, bool liesFlat) {
    recipe.isUpright = recipe.dimensions == 3 && !liesFlat;
    recipe.down = recipe.isUpright ? 1 : recipe.dimensions - 1;
    recipe.sides = box;
    if (!stretches) {
        const double scale =
            std::min(box[0] / recipe.picture->width, box[recipe.down] / recipe.picture->height);
        recipe.sides[0] = scale * recipe.picture->width;
        recipe.sides[recipe.down] = scale * recipe.picture->height;
    }
    if (recipe.isUpright)
        recipe.sides[2] = std::min(kLetteringDepth * std::min(recipe.sides[0], recipe.sides[1]), box[2]);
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
        // Only a .flock file of those rules holds a shape without its colours, and it keeps its bits.
        const bool isOfRules2 = scene.rulesVersion < 3 && recipe.picture->colors.empty();
        placePicture(recipe, size.orElse(world), scene[key::shape_stretch] || isOfRules2,
                     scene[key::shape_flat] || isOfRules2);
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
    placePicture(recipe, box, false, false);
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
    std::optional<Ink> ink;
    if (recipe.picture && !recipe.picture->colors.empty()) ink.emplace(*recipe.picture);
    // Divide the sorted cells into equal ranges, and pick one home at random from each.
    for (std::uint64_t home = 0; home < SHAPE_HOMES; ++home) {
        const Voxels::Cell& at = filled[(home * filled.size() + mix64(home) % filled.size()) / SHAPE_HOMES];
        words[home] = packedHome(at);
        if (ink) homeColors.push_back(colorOfCell(recipe, *ink, voxels, at));
    }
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
