// These checks cover a scene's tracks, shape, meshes and light.
#include "base/files.h"
#include "base/text.h"
#include "notices/checks.h"
#include "scene/directing.h"
#include "world/shape_field.h"

namespace murmur {

std::string checkOpenMeshes(const Scene& scene) {
    const bool isSilhouette = scene.dimensions() == 2;
    std::set<std::string> names = {scene[key::shape_mesh]};
    for (const Settings& obstacle : scene.obstacles) names.insert(obstacle[key::obstacle_mesh]);
    Names open;
    for (const std::string& name : names) {
        const auto* mesh = scene.attachedAs<Mesh>(name);
        // A flat mesh is always open, but still gives a complete silhouette.
        if (mesh == nullptr || (isSilhouette && std::ranges::min(mesh->half) < 1e-6)) continue;
        if (!isClosed(*mesh)) open.push_back(printable(Path(name).filename().string()));
    }
    if (open.empty()) return "";
    return fmt::format(
        "{} {} not closed: {}", joined(open), open.size() == 1 ? "is" : "are",
        isSilhouette ? "if faces are missing, as from a file that was cut short, so is part of the silhouette"
                     : "a part with a hole in it is a thin shell, with no inside");
}

std::string checkTrackedEvents(const Scene& scene) {
    for (const Event& event : scene.tracks.all().empty() ? std::span<const Event>() : scene.events.all()) {
        for (const Assignment& change : event.changes) {
            if (trackOf(scene, change.path) != nullptr)
                return fmt::format("the event at step {} has no effect on {}, which has a track", event.step,
                                   change.path);
        }
    }
    return "";
}

std::string checkSlowTracks(const Scene& scene) {
    for (const Track& track : scene.tracks.all()) {
        const Parameter parameter = Scene::parameterAt(track.path);
        const bool reshapes =
            parameter.group == "shape" || (parameter.group == "terrain" && parameter.name != "weight");
        if (reshapes && parameter.is(mark::Costly))
            return fmt::format("the track of {} rebuilds the {} at each step, which is slow", track.path,
                               parameter.group);
        if (parameter.group != "obstacle") continue;
        const std::string obstacle = track.path.substr(0, track.path.rfind('.'));
        if (scene.valueAt(obstacle + ".moving") == Value(true)) continue;
        const bool couldMove = scene.valueAt(obstacle + ".mesh") == Value(std::string());
        return fmt::format("the track of {} rebuilds the obstacles' field at each step, which is slow{}",
                           track.path,
                           couldMove ? fmt::format("; {}.moving = true is far quicker", obstacle) : "");
    }
    return "";
}

std::string checkShapeFits(const Scene& scene) {
    if (!scene.hasShape() || trackOf(scene, parameterOf(key::shape_center).key) != nullptr) return "";
    const ShapeRecipe recipe = ShapeRecipe::of(scene);
    const Point center = scene[key::shape_center].orElse(scene.center());
    for (int axis = 0; axis < scene.dimensions(); ++axis) {
        const double half = recipe.mesh ? recipe.mesh->half()[axis] : recipe.sides[axis] / 2;
        if (std::abs(center[axis] - scene.center()[axis]) + half > 0.501 * scene.size()[axis])
            return fmt::format(
                "the shape's box reaches outside the world; shape.size and shape.center are in the units of "
                "world.size, which is {}",
                toToml(scene[key::world_size]));
    }
    return "";
}

std::string checkColorsOfPicture(const Scene& scene) {
    const auto hasColors = [](const auto& entry) {
        const auto* image = std::get_if<GreyImage>(entry.second.get());
        return image != nullptr && !image->colors.empty();
    };
    // An event may bring the picture later.
    if (scene[key::view_color] != "picture" || std::ranges::any_of(scene.attachments, hasColors)) return "";
    return "view.color = \"picture\" needs a shape.image with its colours, so boids are coloured by id";
}

std::string checkAddedLight(const Scene& scene) {
    constexpr float kNearlyWhite = 0.9F;
    const auto background = parseColor(scene[key::view_background]);
    if (scene[key::view_blend] != "add" || !background || std::ranges::min(*background) < kNearlyWhite)
        return "";
    return "view.blend = \"add\" can only brighten, so little shows on a view.background this near white";
}

}  // namespace murmur
