#include "app/editor/navigation.h"

#include <cmath>

#include "view/camera_rig.h"

namespace murmur {
namespace {

Assignment within(key::NumberKey key, double value) {
    const Range allowed = parameterOf(key).allowed;
    return assignment(key, std::clamp(value, allowed.low, allowed.high));
}

/// Centres the view on `point`, clamped so that the world cannot be lost off the screen.
Assignment lookingAt(const Scene& scene, const glm::dvec3& point) {
    const glm::dvec3 middle = toGlm(scene.center());
    const glm::dvec3 reach = toGlm(scene.size()) * (0.5 + World(scene).margin());
    return assignment(key::view_center, Vector::of(toPoint(glm::clamp(point, middle - reach, middle + reach)),
                                                   scene.dimensions()));
}

}  // namespace

void pan(Editor& editor, const Camera& camera, glm::dvec2 moved) {
    const glm::dvec3 center = camera.center + camera.pointAt({0, 0}) - camera.pointAt(moved);
    editor.perform(SetValues{{lookingAt(editor.scene(), center), assignment(key::view_follow, -1),
                              assignment(key::view_track, false)}});
}

void orbit(Editor& editor, const Camera& camera, glm::dvec2 moved) {
    const glm::dvec2 degrees = moved * 200.0 / static_cast<double>(camera.height);
    const Scene& scene = editor.scene();
    editor.perform(SetValues{{within(key::view_yaw, std::remainder(scene[key::view_yaw] - degrees.x, 360)),
                              within(key::view_pitch, scene[key::view_pitch] + degrees.y)}});
}

void zoom(Editor& editor, const Camera& camera, glm::dvec2 pixel, double factor) {
    const Scene& scene = editor.scene();
    SetValues set{{within(key::view_zoom, scene[key::view_zoom] * factor)}};
    if (!scene.followsBoid() && !scene[key::view_track]) {
        const double shrink = scene[key::view_zoom] / std::get<double>(set.changes[0].value);
        set.changes.push_back(lookingAt(scene, glm::mix(camera.pointAt(pixel), camera.center, shrink)));
    }
    editor.perform(set);
}

void toggleFollowing(Editor& editor, std::uint32_t id) {
    const Scene& scene = editor.scene();
    const bool stops = scene.followedId() == id;
    SetValues set{{assignment(key::view_follow, stops ? -1 : std::int64_t{id})}};
    if (scene.dimensions() == 3)
        set.changes.push_back(
            within(key::view_zoom, stops ? editor.source().scene[key::view_zoom] : zoomToFollow(scene)));
    editor.perform(set);
}

void resetCamera(Editor& editor) {
    const Scene& opened = editor.source().scene;
    const bool fits = opened.dimensions() == editor.scene().dimensions();
    SetValues set;
    for (const Parameter& parameter : parameters()) {
        if (isCameraKey(parameter))
            set.changes.push_back({parameter.key, fits ? opened.value(parameter) : parameter.initial});
    }
    editor.submit(set);
}

}  // namespace murmur
