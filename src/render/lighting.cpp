#include "render/draw_programs.h"

#include "render/view_block.h"
#include "scene/directing.h"

namespace murmur {

bool isKeyActive(const Scene& scene, const Parameter& parameter) {
    return scene.value(parameter) != parameter.initial || trackOf(scene, parameter.key) != nullptr;
}

Lighting lightingOf(const Scene& scene) {
    if (scene[key::view_blend] == "add") return Lighting::Added;
    const auto isActive = [&](const Parameter& parameter) {
        return parameter.is(mark::Light) && isKeyActive(scene, parameter);
    };
    return std::ranges::any_of(parameters(), isActive) ? Lighting::Covering : Lighting::Plain;
}

int colorByOf(const Frame& frame) {
    if (frame.scene.isColoredByRule()) return kColorByRule;
    const bool lacksPicture = frame.scene[key::view_color] == "picture" && !frame.coloringShape;
    return lacksPicture ? 0 : frame.scene.choice(key::view_color);
}

int extrasOf(const Frame& frame) {
    const Scene& scene = frame.scene;
    int extras = frame.flock.hasIds() ? EXTRA_IDS : 0;
    if (scene.dimensions() == 2 && !showsGround(scene) && !frame.scenery.field) extras |= EXTRA_BLANK;
    if (isKeyActive(scene, parameterOf(key::view_clouds))) extras |= EXTRA_CLOUDS;
    if (isKeyActive(scene, parameterOf(key::view_water))) extras |= EXTRA_WATER;
    if (const rule::Program* rule = scene.program())
        extras |= (rule->hasSize ? EXTRA_SIZES : 0) | (rule->setsPosition ? EXTRA_JUMPS : 0);
    if (!scene[key::view_rock].empty()) extras |= EXTRA_STONE;
    if (terrainStyleOf(scene) == draw::TERRAIN_NATURAL) extras |= EXTRA_NATURAL_GROUND;
    for (std::size_t species = 0; species < scene.speciesCount(); ++species) {
        if (Appearance::of(scene, species).outline->swims) extras |= EXTRA_FISH;
    }
    return extras;
}

}  // namespace murmur
