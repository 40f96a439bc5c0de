#include "render/cell_renderer.h"

#include <glm/geometric.hpp>

#include "device/batches.h"
#include "render/view_block.h"

namespace murmur {
namespace {

/// The widest tent, in cells. Smaller cells than this allows may shimmer.
constexpr double kWidestFilter = 3;
constexpr double kMostHazeSamples = 192;
/// Each slab of the haze is hidden or shown whole by what is in front of it.
constexpr int kSlabsAmongScenery = 32;
constexpr int kSlabsInOpenAir = 4;

double pixelsOf(const Camera& camera) {
    return static_cast<double>(camera.tile.width) * camera.tile.height;
}

void drawFlat(const device::Program& program, const Camera& camera, double cellSide,
              const device::Blend& blend) {
    const double pixelsEach = cellSide * camera.pixelsPerUnit;
    const double radius = std::clamp(1 / pixelsEach, 1.0, kWidestFilter);
    const double rounding = std::clamp(pixelsEach - 1.5, 0.0, 1.0);
    // A tent that is only just wider than a cell has next to no weight at its outer taps.
    const int taps = rounding > 0 ? 4 : 2 * static_cast<int>(std::ceil(radius - 0.1));
    program.set("taps", taps);
    program.set("radius", static_cast<float>(radius));
    program.set("rounding", static_cast<float>(rounding));
    device::noteWork(pixelsOf(camera) * taps * taps);
    coverTile(blend);
}

void drawHaze(const device::Program& program, const Frame& frame, const Camera& camera, double cellSide,
              const device::Blend& blend) {
    const Scene& scene = frame.scene;
    const glm::dvec3 ahead = -camera.axes()[2];
    const glm::dvec3 half = toGlm(scene.size()) / 2.0;
    const double middle = glm::dot(toGlm(scene.center()) - camera.center - camera.eye, ahead);
    const double farthest = middle + glm::dot(half, glm::abs(ahead));
    const double nearest = std::max(middle - glm::dot(half, glm::abs(ahead)), 0.0);
    if (farthest <= nearest) return;

    const Tile& tile = camera.tile;
    const glm::dvec3 right = camera.axes()[0] / (2 * camera.pixelsPerUnit);
    const glm::dvec3 up = camera.axes()[1] / (2 * camera.pixelsPerUnit);
    program.set("rayAhead",
                glm::vec3(ahead + right * static_cast<double>(2 * tile.left + tile.width - camera.width) +
                          up * static_cast<double>(camera.height - 2 * tile.top - tile.height)));
    program.set("rayRight", glm::vec3(right * static_cast<double>(tile.width)));
    program.set("rayUp", glm::vec3(up * static_cast<double>(tile.height)));

    const bool hasScenery = (showsGround(scene) && scene.groundHeight() > 0) || scene.uses(FEATURE_OBSTACLES);
    const int slabs = hasScenery ? kSlabsAmongScenery : kSlabsInOpenAir;
    const double thickness = (farthest - nearest) / slabs;
    const double samples = std::ceil(std::min(thickness / cellSide, kMostHazeSamples / slabs));
    program.set("samples", static_cast<int>(samples));
    program.set("spacing", static_cast<float>(thickness / samples));
    for (int slab = slabs - 1; slab >= 0; --slab) {
        const double start = nearest + slab * thickness;
        const glm::dvec4 clip =
            camera.clipFromPlace() * glm::dvec4(camera.eye + ahead * (start + thickness / 4), 1);
        program.set("nearest", static_cast<float>(start));
        program.set("slabDepth",
                    static_cast<float>(hasScenery ? std::clamp(clip.z / clip.w, -0.9999, 0.9999) : 0));
        device::noteWork(pixelsOf(camera) * 8 * samples);
        drawTriangles({.blend = blend, .depth = hasScenery ? device::Depth::Tested : device::Depth::Ignored});
    }
}

}  // namespace

void drawCells(DrawPrograms& programs, const Frame& frame, const Camera& camera) {
    const Scene& scene = frame.scene;
    if (!scene.showsCells()) return;
    const bool isFlat = scene.dimensions() == 2;
    const std::array<int, 3> counts = frame.flock.grid.counts;
    const device::Program& program = programs.use(isFlat ? Drawing::Cells : Drawing::Haze);
    frame.flock.cellPaints.bindTexture(kThirdUnit);
    program.set("cellPaints", kThirdUnit);
    program.set("cellCounts", glm::vec3(counts[0], counts[1], counts[2]));
    program.set("opacity", static_cast<float>(scene[key::view_cells]));
    const double side = scene.size()[0] / counts[0];
    const device::Blend blend = blendFor(programs.variant().lighting);
    isFlat ? drawFlat(program, camera, side, blend) : drawHaze(program, frame, camera, side, blend);
}

}  // namespace murmur
