#include "app/editor/viewport.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/offscreen_renderer.h"

namespace murmur {
namespace {

/// Motion blur assumes this frame rate, however fast the window draws.
constexpr double kFramesPerSecond = 60;
constexpr int kMaxShutterSamples = 4;
/// These are about two million thin strokes in a frame, and a hundred thousand.
constexpr double kTrailWork = 1e8;
constexpr double kTrailWorkInSoftware = 5e6;

}  // namespace

Viewport::Viewport(Simulation& simulation, device::ShaderLibrary& shaders)
    : simulation_(simulation), renderer_(shaders, !isSoftware_, simulation.context().notify) {
    renderer_.isRepeatable = false;
    renderer_.mostTrailWork = isSoftware_ ? kTrailWorkInSoftware : kTrailWork;
}

void Viewport::resize(glm::ivec2 pixels, int panelWidth) {
    if (pixels.x == 0) return;
    screen_ = pixels;
    width_ = std::max(pixels.x - panelWidth, 1);
}

/// A world with no visible edges fills the screen and is cropped by the panel. Others are scaled to fit.
bool Viewport::isCropped() const {
    const Scene& scene = simulation_.scene();
    return scene.dimensions() == 3 || (scene.edges() == Edges::Wrap && !scene.hasShape());
}

Camera Viewport::cameraAt(double blend) {
    Camera camera = rig_.aim(simulation_, isCropped() ? screen_.x : width_, screen_.y, blend);
    camera.width = width_;
    camera.tile.width = width_;
    return camera;
}

void Viewport::aim(double blend) {
    camera_ = cameraAt(blend);
}

void Viewport::noteStep(std::uint64_t stepsUntilSeen) {
    const Scene& scene = simulation_.scene();
    rig_.noteStep(scene);
    const bool fadesUnseen = scene[key::view_trails] == "fading" &&
                             static_cast<double>(stepsUntilSeen) > scene[key::view_trail_length];
    if (!hasTrails(scene) || fadesUnseen) return trails_.reset();
    renderer_.addTrails(frames_.frameOf(simulation_), trails_,
                        {[&] { return std::vector{cameraAt(1)}; }, true, isSoftware_});
}

void Viewport::draw(double blend, double darkness) {
    // A command since aim() may have changed the scene.
    aim(blend);
    const auto sightBefore = [&](double steps) {
        return Sight{frames_.frameOf(simulation_, blend - steps),
                     steps == 0 ? camera_ : cameraAt(blend - steps)};
    };
    picture_.require({camera_.width, camera_.height});
    renderer_.draw({sightBefore,
                    trails_ ? &*trails_ : nullptr,
                    simulation_.scene()[key::world_rate] / kFramesPerSecond,
                    isSoftware_ ? 1 : kMaxShutterSamples,
                    {.hasAlpha = isTransparent}},
                   picture_);
    if (darkness > 0) renderer_.darken(darkness);
}

void Viewport::show(const Tile& area) {
    const glm::ivec2 size(picture_.format().width, picture_.format().height);
    const glm::ivec2 room(area.width, area.height);
    device::bindTarget(nullptr);
    if (size != room) device::clearColor(isTransparent ? 0 : 1);
    if (size.x == 0) return;
    scale_ = std::min(static_cast<double>(room.x) / size.x, static_cast<double>(room.y) / size.y);
    const glm::ivec2 shown = glm::round(glm::dvec2(size) * scale_);
    const glm::ivec2 low = glm::ivec2(area.left, area.top) + (room - shown) / 2;
    // The area is measured from the screen's bottom and reaches its top, from which the pointer is measured.
    corner_ = {low.x, low.y - area.top};
    device::showTarget(picture_.texture().object(), low.x, low.y, shown.x, shown.y);
}

Picture Viewport::capture() const {
    Picture captured(picture_.format().width, picture_.format().height);
    picture_.bind();
    readTile({0, 0, captured.width, captured.height}, captured);
    return captured;
}

Picked Viewport::pick(glm::dvec2 pixel, double blend) {
    constexpr double kReachInHeights = 0.06;
    double nearest = kReachInHeights * camera_.height;
    aim(blend);
    if (std::optional<Picked> picked =
            renderer_.pick(frames_.frameOf(simulation_, blend), camera_, pixel, nearest))
        return *picked;

    const Flock& flock = simulation_.flock();
    const World world(simulation_.scene());
    std::optional<std::uint32_t> found;
    for (std::uint32_t index = 0, count = flock.count(); index < count; ++index) {
        const std::optional<glm::dvec2> seen = camera_.pixelOf(toGlm(world.decode(flock[index].position)));
        if (!seen || glm::distance(*seen, pixel) >= nearest) continue;
        nearest = glm::distance(*seen, pixel);
        found = flock.ids[index];
    }
    return Picked::ready(found);
}

}  // namespace murmur
