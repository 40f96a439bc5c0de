#include "view/camera_rig.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "sim/population.h"
#include "view/appearance.h"
#include "world/terrain.h"

namespace murmur {
namespace {

/// This is the exact value for the default field of view, which is rounded to 41.6 degrees.
constexpr double kTanHalfFieldOfView = 0.38;
/// The distance from which the whole world is viewed, in world diagonals.
constexpr double kOverviewDistance = 1.3;
/// However small the starting flock is, the view spans at least this many body lengths.
constexpr double kSmallestFit = 60;
/// The eye stays above the ground by this fraction of its distance from the center.
constexpr double kGroundClearance = 0.04;

/// Returns the height of the drawn ground, which is mirrored outside the world's box.
double groundUnder(Simulation& simulation, const glm::dvec3& point) {
    const Scene& scene = simulation.scene();
    if (scene.groundHeight() == 0) return scene.origin()[1];
    const Terrain& terrain = *simulation.terrain();
    const auto texel = [&](int axis, int texels) {
        const double fraction =
            std::abs(std::remainder((point[axis] - scene.origin()[axis]) / scene.size()[axis], 2.0));
        const int first = std::min(static_cast<int>(fraction * (texels - 1)), texels - 2);
        return std::pair(first, fraction * (texels - 1) - first);
    };
    const auto [x, right] = texel(0, terrain.width);
    const auto [z, down] = texel(2, terrain.height);
    const std::uint32_t* upper = &terrain.heights[static_cast<std::size_t>(z) * terrain.width + x];
    const std::uint32_t* lower = upper + terrain.width;
    const double height =
        std::lerp(std::lerp(upper[0], upper[1], right), std::lerp(lower[0], lower[1], right), down);
    return scene.origin()[1] + scene.groundHeight() * height / UINT16_MAX;
}

/// Returns the zoom that view.fit adds, relative to a view of the whole world.
double fitZoomOf(const Scene& scene) {
    if (scene[key::view_fit] == "world") return 1;
    const StartBox box = startBoxOf(scene);
    const double across = glm::distance(toGlm(box.low), toGlm(box.high));
    return glm::length(toGlm(scene.size())) / std::max(across, kSmallestFit * scene[key::view_size]);
}

/// Returns the lowest id in a species, if it has any boids.
std::optional<std::uint32_t> firstOfSpecies(Simulation& simulation, std::size_t species) {
    const Flock& flock = simulation.scene().ruleChoosesSpecies() ? simulation.flock() : simulation.roster();
    std::optional<std::uint32_t> first;
    for (std::uint32_t index = 0, count = flock.count(); index < count; ++index) {
        if (flock.speciesAt(index) == species) first = std::min(flock.ids[index], first.value_or(UINT32_MAX));
    }
    return first;
}

Viewpoint withTracks(Viewpoint viewpoint, const Simulation& simulation, double blend) {
    const auto follow = [&](key::NumberKey key, double& number) {
        if (const auto value = simulation.trackedValue(parameterOf(key).key, blend))
            number = std::get<double>(*value);
    };
    follow(key::view_zoom, viewpoint.zoom);
    follow(key::view_yaw, viewpoint.yaw);
    follow(key::view_pitch, viewpoint.pitch);
    follow(key::view_roll, viewpoint.roll);
    follow(key::view_field_of_view, viewpoint.fieldOfView);
    if (const auto center = simulation.trackedValue(parameterOf(key::view_center).key, blend))
        viewpoint.center = toGlm(std::get<Vector>(*center).numbers);
    return viewpoint;
}

}  // namespace

double zoomToFollow(const Scene& scene) {
    constexpr double kBodyLengths = 14;
    return kOverviewDistance * glm::length(toGlm(scene.size())) / fitZoomOf(scene) /
           (kBodyLengths * scene[key::view_size]);
}

Viewpoint Viewpoint::of(const Scene& scene) {
    return {scene.dimensions(),
            toGlm(scene[key::view_center].orElse(scene.center())),
            scene[key::view_zoom],
            scene[key::view_yaw],
            scene[key::view_pitch],
            scene[key::view_roll],
            scene[key::view_field_of_view]};
}

void CameraRig::noteStep(const Scene& scene) {
    beforeStep_ = afterStep_;
    afterStep_ = Viewpoint::of(scene);
}

Viewpoint CameraRig::viewpointAt(const Scene& scene, double blend) {
    const Viewpoint now = Viewpoint::of(scene);
    // A change between steps comes from the user, so it is shown at once rather than interpolated.
    if (now != afterStep_) {
        beforeStep_ = now;
        afterStep_ = now;
    }
    const Viewpoint before = beforeStep_.value_or(now);
    if (before == now || before.dimensions != now.dimensions) return now;
    const double back = std::min(1 - blend, 1.0);
    return {now.dimensions,
            glm::mix(now.center, before.center, back),
            now.zoom * std::pow(before.zoom / now.zoom, back),
            now.yaw + back * std::remainder(before.yaw - now.yaw, 360),
            std::lerp(now.pitch, before.pitch, back),
            now.roll + back * std::remainder(before.roll - now.roll, 360),
            std::lerp(now.fieldOfView, before.fieldOfView, back)};
}

std::optional<glm::dvec3> CameraRig::followedPlace(Simulation& simulation, double blend) {
    const auto placeOf = [&](std::optional<std::uint32_t> id) {
        return id && simulation.mayHave(*id) ? boid_.placeOf(simulation, id, blend) : std::nullopt;
    };
    const std::optional<std::size_t> species = simulation.scene().followedSpecies();
    if (!species) return placeOf(simulation.scene().followedId());
    // Finding a species' boid may read the whole flock, so that waits until the last one is gone.
    if (leader_ && leaderRun_ == simulation.runVersion() && simulation.mayHave(*leader_)) {
        const std::optional<glm::dvec3> place = placeOf(leader_);
        if (!boid_.isKnownNotToBe(*species)) return place;
    }
    leader_ = firstOfSpecies(simulation, *species);
    leaderRun_ = simulation.runVersion();
    return placeOf(leader_);
}

Camera CameraRig::aim(Simulation& simulation, int width, int height, double blend) {
    const Scene& scene = simulation.scene();
    Camera camera = Camera::home(scene, width, height);
    const Viewpoint viewpoint = withTracks(viewpointAt(scene, blend), simulation, blend);
    camera.roll = glm::radians(viewpoint.roll);
    std::optional<glm::dvec3> pursued = followedPlace(simulation, blend);
    if (!pursued && scene[key::view_track]) pursued = centroid_.placeOf(simulation, std::nullopt, blend);
    camera.center = pursued.value_or(viewpoint.center);
    camera.pixelsPerUnit *= viewpoint.zoom * fitZoomOf(scene);
    if (camera.dimensions == 2) return camera;

    const double diagonal = glm::length(toGlm(scene.size()));
    const double distance = kOverviewDistance * diagonal / fitZoomOf(scene) / viewpoint.zoom;
    const double yaw = glm::radians(viewpoint.yaw);
    const double pitch = glm::radians(viewpoint.pitch);
    camera.eye = distance * glm::dvec3(std::sin(yaw) * std::cos(pitch), std::sin(pitch),
                                       std::cos(yaw) * std::cos(pitch));
    if (showsGround(scene)) {
        const double lowest =
            groundUnder(simulation, camera.center + camera.eye) + kGroundClearance * distance;
        camera.eye.y = std::max(camera.eye.y, lowest - camera.center.y);
    }
    const double defaultField = std::get<double>(parameterOf(key::view_field_of_view).initial);
    const double widening =
        std::tan(glm::radians(viewpoint.fieldOfView / 2)) / std::tan(glm::radians(defaultField / 2));
    camera.pixelsPerUnit = std::min(height, width) / (2 * kTanHalfFieldOfView * widening);
    // These factors were tuned by eye, so that the far side of the box is visible from any distance.
    camera.haze = 1.6 * diagonal + 2 * distance;
    return camera;
}

}  // namespace murmur
