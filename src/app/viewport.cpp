#include "app/viewport.h"

#include <glm/geometric.hpp>

namespace murmur {
namespace {

/// Motion blur is that of a film at this rate, however fast the window draws.
constexpr double kFramesPerSecond = 60;
constexpr int kMostShutterSamples = 4;

}  // namespace

Viewport::Viewport(Simulation& simulation, gl::ShaderLibrary& shaders)
    : simulation_(simulation), renderer_(shaders, !isSoftware_, simulation.context().notify) {}

void Viewport::aim(glm::ivec2 pixels, double blend) {
    if (pixels.x > 0) camera_ = rig_.aim(simulation_, pixels.x, pixels.y, blend);
}

void Viewport::noteStep(std::uint64_t stepsUntilSeen) {
    const Scene& scene = simulation_.scene();
    rig_.noteStep(scene);
    const bool fadesUnseen = scene[key::view_trails] == "fading" &&
                             static_cast<double>(stepsUntilSeen) > scene[key::view_trail_length];
    if (!hasTrails(scene) || !isAimed() || fadesUnseen) {
        trails_.run.reset();
        return;
    }
    // Trails are laid once a step, as the camera then stands.
    const Camera camera = keepsWholeCanvas(scene) ? Camera::home(scene, camera_.width, camera_.height)
                                                  : rig_.aim(simulation_, camera_.width, camera_.height, 1);
    renderer_.addTrails(frames_.frameOf(simulation_), camera, trails_);
}

void Viewport::draw(double blend, GLuint framebuffer) {
    // A command since aim() may have changed the scene.
    aim({camera_.width, camera_.height}, blend);
    const auto sightBefore = [&](double steps) {
        const Camera camera =
            steps == 0 ? camera_ : rig_.aim(simulation_, camera_.width, camera_.height, blend - steps);
        return Sight{frames_.frameOf(simulation_, blend - steps), camera};
    };
    renderer_.draw({sightBefore, trails_, simulation_.scene()[key::world_rate] / kFramesPerSecond,
                    isSoftware_ ? 1 : kMostShutterSamples},
                   framebuffer);
}

Picked Viewport::pick(glm::dvec2 pixel, double blend) {
    constexpr double kReachInHeights = 0.06;
    double nearest = kReachInHeights * camera_.height;
    aim({camera_.width, camera_.height}, blend);
    if (std::optional<Picked> picked =
            renderer_.pick(frames_.frameOf(simulation_, blend), camera_, pixel, nearest))
        return *picked;

    const Flock& flock = simulation_.flock();
    const World world(simulation_.scene());
    std::optional<std::uint32_t> found;
    for (std::uint32_t id = 0, count = flock.count(); id < count; ++id) {
        const std::optional<glm::dvec2> seen = camera_.pixelOf(toGlm(world.decode(flock[id].position)));
        if (!seen || glm::distance(*seen, pixel) >= nearest) continue;
        nearest = glm::distance(*seen, pixel);
        found = id;
    }
    return Picked::ready(found);
}

}  // namespace murmur
