#include "io/directing_notices.h"

#include "base/files.h"
#include "base/text.h"
#include "scene/directing.h"
#include "sim/placed_mesh.h"

namespace murmur {

std::string checkOpenMeshes(const Scene& scene) {
    if (scene.dimensions() == 2) return "";
    std::set<std::string> names = {scene[key::shape_mesh]};
    for (const Settings& obstacle : scene.obstacles) names.insert(obstacle[key::obstacle_mesh]);
    Names open;
    for (const std::string& name : names) {
        const auto* mesh = scene.attachedAs<Mesh>(name);
        if (mesh != nullptr && !isClosed(*mesh)) open.push_back(printable(Path(name).filename().string()));
    }
    if (open.empty()) return "";
    return fmt::format("{} {} not closed: a part with a hole in it is a thin shell, with no inside",
                       joined(open), open.size() == 1 ? "is" : "are");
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

std::string checkTrackedObstacles(const Scene& scene) {
    for (const Track& track : scene.tracks.all()) {
        if (!track.path.starts_with("obstacle.")) continue;
        const std::string obstacle = track.path.substr(0, track.path.rfind('.'));
        if (scene.valueAt(obstacle + ".moving") == Value(true) ||
            scene.valueAt(obstacle + ".mesh") != Value(std::string()))
            continue;
        return fmt::format(
            "the track of {} rebuilds the obstacles' field at each step; {}.moving = true is far quicker",
            track.path, obstacle);
    }
    return "";
}

}  // namespace murmur
