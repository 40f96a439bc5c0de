#include "render/view_block.h"

#include <glm/matrix.hpp>

#include "world/terrain.h"

namespace murmur {
namespace {

/// Wing beats repeat after this many seconds, so the clock can stay small enough for a float.
constexpr double kClockPeriod = 256;

glm::vec4 colorOf(const std::string& text, double alpha = 1) {
    const auto color = parseColor(text);
    return color ? glm::vec4((*color)[0], (*color)[1], (*color)[2], alpha) : glm::vec4(0);
}

void describeLooks(const Scene& scene, draw::ViewBlock& block) {
    for (std::size_t species = 0; species < kMaxSpecies; ++species) {
        const Appearance look = Appearance::of(scene, std::min(species, scene.speciesCount() - 1));
        block.speciesLook[species] = {look.length, static_cast<int>(look.shape), look.outline->beatsPerSecond,
                                      look.outline->isTrueToLife ? 1 : 0};
        block.speciesColor[species] = colorOf(scene.keysOf(species).own[key::species_color]);
    }
    block.background = colorOf(scene[key::view_background]);
    block.horizon = colorOf(scene[key::view_horizon]);
    block.ground = colorOf(scene[key::view_ground], scene.groundHeight());
    block.rock = colorOf(scene[key::view_rock]);
    block.water = scene.dimensions() == 3 ? static_cast<float>(scene[key::view_water]) : 0;
    block.outline = scene[key::view_outline] && scene.dimensions() == 2 ? 1 : 0;
    block.steadies = scene.model().turnsAtRandom ? 0 : 1;
    block.bankStride = scene.uses(FEATURE_FLIGHT) ? scene.stateWords() : 0;
    block.clouds = static_cast<float>(scene[key::view_clouds]);
    block.topSpeed = static_cast<float>(std::max(typicalSpeedOf(scene), 1e-9));
}

void describeWorld(const World& world, const Camera& camera, draw::ViewBlock& block) {
    for (int axis = 0; axis < world.dimensions; ++axis) {
        const double fraction =
            std::clamp((camera.center[axis] - world.origin[axis]) / world.size[axis], 0.0, 0.999999);
        block.anchor[axis] = world.encode(world.origin[axis] + fraction * world.size[axis], axis);
        block.anchorPlace[axis] =
            static_cast<float>(world.decode(block.anchor[axis], axis) - camera.center[axis]);
        block.unitsPerQuantum[axis] = static_cast<float>(world.quantum(axis));
    }
    block.anchor.w = world.wraps() ? 1 : 0;
    block.boxLow = glm::vec4(toGlm(world.origin) - camera.center, 0);
    block.boxSize = glm::vec4(toGlm(world.size), 0);
}

}  // namespace

int terrainStyleOf(const Scene& scene) {
    if (scene[key::view_terrain] != "auto") return scene.choice(key::view_terrain);
    return showsGround(scene) ? draw::TERRAIN_RELIEF : draw::TERRAIN_HIDDEN;
}

bool showsRelief(const Scene& scene) {
    const bool isPlain = scene.dimensions() == 3 && !usesTerrain(scene) && scene[key::view_terrain] == "auto";
    return showsGround(scene) && !isPlain;
}

draw::ViewBlock viewBlockOf(const Frame& frame, const Camera& camera) {
    const Scene& scene = frame.scene;
    draw::ViewBlock block{};
    block.clipFromPlace = camera.clipFromPlace();
    block.placeFromClip = glm::inverse(camera.clipFromPlace());
    block.eye = glm::vec4(camera.eye, camera.haze);
    block.tile = glm::vec4(camera.tile.width, camera.tile.height, camera.pixelsPerUnit, camera.height);
    describeWorld(World(scene), camera, block);
    describeLooks(scene, block);

    block.terrainStyle = terrainStyleOf(scene);
    if (const Terrain* terrain = frame.terrain.get()) {
        const glm::vec4 texels(terrain->width, terrain->height, terrain->width, terrain->height);
        block.terrainMapping = glm::vec4(terrain->mapping[0], terrain->mapping[1], terrain->mapping[2] + 0.5F,
                                         terrain->mapping[3] + 0.5F) /
                               texels;
        block.steepest = static_cast<float>(terrain->steepest);
    }
    block.hasObstacles = frame.scenery.field ? 1 : 0;
    block.stepsPerSecond = static_cast<float>(scene[key::world_rate]);
    block.blend = static_cast<float>(frame.blend);
    block.seconds = static_cast<float>(
        std::fmod((static_cast<double>(frame.step) + frame.blend) / scene[key::world_rate], kClockPeriod));
    return block;
}

}  // namespace murmur
