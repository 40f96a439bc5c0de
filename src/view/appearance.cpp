#include "view/appearance.h"

#include "world/shape_field.h"
#include "world/terrain.h"

namespace murmur {
namespace {

SharedAttachment attachmentNamed(const Scene& scene, const std::string& name) {
    const auto found = scene.attachments.find(name);
    return found == scene.attachments.end() ? nullptr : found->second;
}

}  // namespace

Appearance Appearance::of(const Scene& scene, std::size_t species) {
    // Species' keys read as their defaults in a scene's own settings.
    const Settings& own = scene.keysOf(species).own;
    const bool hasOwnShape = own[key::species_shape] != "auto";
    const std::string& shape = hasOwnShape ? own[key::species_shape] : scene[key::view_shape];
    const SharedAttachment ownMesh = attachmentNamed(scene, own[key::species_mesh]);
    Appearance appearance{Shape::Triangle, own[key::species_size], &outlineOf(shape), ownMesh};
    if (appearance.length == 0) appearance.length = scene[key::view_size];
    if (ownMesh && !hasOwnShape && scene.dimensions() == 3) return appearance;
    if (shape == "disc") appearance.shape = Shape::Disc;
    if (shape == "none") appearance.shape = Shape::None;
    if (!ownMesh && (!hasOwnShape || shape == "triangle"))
        appearance.mesh = attachmentNamed(scene, scene[key::view_mesh]);
    return appearance;
}

std::shared_ptr<const ShapeField> coloringShapeOf(const Simulation& simulation) {
    const std::shared_ptr<const ShapeField>& shape = simulation.shape();
    const bool hasColors = shape && !shape->homeColors.empty();
    return hasColors && simulation.scene()[key::view_color] == "picture" ? shape : nullptr;
}

bool showsGround(const Scene& scene) {
    if (scene[key::view_terrain] != "auto") return scene[key::view_terrain] != "hidden";
    return usesTerrain(scene) || !scene[key::terrain_image].empty() || scene.model().perching;
}

}  // namespace murmur
