#include "render/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "render/view_block.h"
#include "sim/terrain.h"

namespace murmur {
namespace {

constexpr double kTanHalfFieldOfView = 0.38;
/// From a followed bird, in its lengths.
constexpr double kFollowingDistance = 14;

/// The height of the drawn ground, which is mirrored past the box.
double groundUnder(Simulation& simulation, const glm::dvec3& point) {
    const Scene& scene = simulation.scene();
    if (scene.groundHeight() == 0) return scene.origin()[1];
    const Terrain& terrain = *simulation.terrain();
    const auto texel = [&](int axis, int texels) {
        const double share =
            std::abs(std::remainder((point[axis] - scene.origin()[axis]) / scene.size()[axis], 2.0));
        const int first = std::min(static_cast<int>(share * (texels - 1)), texels - 2);
        return std::pair(first, share * (texels - 1) - first);
    };
    const auto [x, right] = texel(0, terrain.width);
    const auto [z, down] = texel(2, terrain.height);
    const std::uint32_t* near = &terrain.heights[static_cast<std::size_t>(z) * terrain.width + x];
    const std::uint32_t* far = near + terrain.width;
    const double height =
        std::lerp(std::lerp(near[0], near[1], right), std::lerp(far[0], far[1], right), down);
    return scene.origin()[1] + scene.groundHeight() * height / 65535;
}

}  // namespace

Camera Camera::home(const Scene& scene, int width, int height) {
    Camera camera;
    camera.dimensions = scene.dimensions();
    camera.width = width;
    camera.height = height;
    camera.tile = {0, 0, width, height};
    camera.center = toGlm(scene.center());
    camera.pixelsPerUnit = std::min(width / scene.size()[0], height / scene.size()[1]);
    return camera;
}

glm::dmat3 Camera::axes() const {
    if (dimensions == 2) return {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}};
    const glm::dvec3 backward = glm::normalize(eye);
    const glm::dvec3 right = glm::normalize(glm::cross({0, 1, 0}, backward));
    return {right, glm::cross(backward, right), backward};
}

glm::dmat4 Camera::clipFromPlace() const {
    const glm::dmat4 turned = glm::translate(glm::dmat4(glm::transpose(axes())), -eye);
    const double near = dimensions == 2 ? 1 : std::max(glm::length(eye) / 50, haze / 20000);
    const double scale = near / pixelsPerUnit;
    const double left = (tile.left - width / 2.0) * scale;
    const double top = (height / 2.0 - tile.top) * scale;
    const double right = left + tile.width * scale;
    const double bottom = top - tile.height * scale;
    return (dimensions == 2 ? glm::ortho(left, right, bottom, top)
                            : glm::frustum(left, right, bottom, top, near, 8 * haze)) *
           turned;
}

double Camera::pixelsPerUnitAt(const glm::dvec3& point) const {
    return dimensions == 2 ? pixelsPerUnit : pixelsPerUnit / glm::dot(center + eye - point, axes()[2]);
}

std::optional<glm::dvec2> Camera::pixelOf(const glm::dvec3& point) const {
    const glm::dvec3 seen = (point - center - eye) * axes();
    if (dimensions == 3 && seen.z > -1e-9) return std::nullopt;
    const double scale = dimensions == 2 ? pixelsPerUnit : pixelsPerUnit / -seen.z;
    return glm::dvec2(width / 2.0 + seen.x * scale, height / 2.0 - seen.y * scale);
}

glm::dvec3 Camera::pointAt(const glm::dvec2& pixel, std::optional<glm::dvec3> depthOf) const {
    const glm::dvec3 through = depthOf.value_or(center);
    const glm::dvec3 seen((pixel.x - width / 2.0) / pixelsPerUnitAt(through),
                          (height / 2.0 - pixel.y) / pixelsPerUnitAt(through),
                          glm::dot(through - center, axes()[2]));
    return center + axes() * seen;
}

glm::dvec3 shownPlace(const BoidState& boid, const World& world, double blend) {
    return toGlm(world.decode(boid.position)) -
           (1 - blend) * glm::dvec3(boid.velocity[0], boid.velocity[1], boid.velocity[2]);
}

Viewpoint Viewpoint::of(const Scene& scene) {
    return {scene.dimensions(), toGlm(scene[key::view_center].orElse(scene.center())), scene[key::view_zoom],
            scene[key::view_yaw], scene[key::view_pitch]};
}

void CameraRig::noteStep(const Scene& scene) {
    beforeStep_ = afterStep_;
    afterStep_ = Viewpoint::of(scene);
}

Viewpoint CameraRig::viewpointAt(const Scene& scene, double blend) {
    const Viewpoint now = Viewpoint::of(scene);
    // A change between steps comes from a hand, which must be answered at once.
    if (now != afterStep_) beforeStep_ = afterStep_ = now;
    const Viewpoint before = beforeStep_.value_or(now);
    if (before == now || before.dimensions != now.dimensions) return now;
    const double back = 1 - blend;
    return {now.dimensions, glm::mix(now.center, before.center, back),
            now.zoom * std::pow(before.zoom / now.zoom, back),
            now.yaw + back * std::remainder(before.yaw - now.yaw, 360),
            std::lerp(now.pitch, before.pitch, back)};
}

glm::dvec3 CameraRig::trackedCenter(Simulation& simulation, double blend) {
    if (trackedVersion_ != simulation.flockVersion()) {
        const glm::dvec3 centroid = toGlm(simulation.statistics().centroid);
        const auto steps = static_cast<double>(simulation.stepCount()) - static_cast<double>(trackedStep_);
        const World world(simulation.scene());
        const glm::dvec3 moved =
            toGlm(world.offset(world.encode(toPoint(centroid_)), world.encode(toPoint(centroid))));
        lastMove_ = trackedVersion_ && steps > 0 ? moved / steps : glm::dvec3(0);
        centroid_ = centroid;
        trackedStep_ = simulation.stepCount();
        trackedVersion_ = simulation.flockVersion();
    }
    return centroid_ - (1 - blend) * lastMove_;
}

Camera CameraRig::aim(Simulation& simulation, int width, int height, double blend) {
    const Scene& scene = simulation.scene();
    Camera camera = Camera::home(scene, width, height);
    const Viewpoint viewpoint = viewpointAt(scene, blend);
    const std::int64_t followed = scene[key::view_follow];
    const bool follows = followed >= 0 && followed < scene.count();
    if (follows) {
        camera.center =
            shownPlace(simulation.flock()[static_cast<std::uint32_t>(followed)], World(scene), blend);
    } else if (scene[key::view_track]) {
        camera.center = trackedCenter(simulation, blend);
    } else {
        camera.center = viewpoint.center;
    }
    camera.pixelsPerUnit *= viewpoint.zoom;
    if (camera.dimensions == 2) return camera;

    const double diagonal = glm::length(toGlm(scene.size()));
    const double distance =
        (follows ? kFollowingDistance * scene[key::view_size] : 1.3 * diagonal) / viewpoint.zoom;
    const double yaw = glm::radians(viewpoint.yaw);
    const double pitch = glm::radians(viewpoint.pitch);
    camera.eye = distance * glm::dvec3(std::sin(yaw) * std::cos(pitch), std::sin(pitch),
                                       std::cos(yaw) * std::cos(pitch));
    if (showsGround(scene)) {
        const double lowest = groundUnder(simulation, camera.center + camera.eye) + 0.04 * distance;
        camera.eye.y = std::max(camera.eye.y, lowest - camera.center.y);
    }
    camera.pixelsPerUnit = std::min(height, width) / (2 * kTanHalfFieldOfView);
    camera.haze = 1.6 * diagonal + 2 * distance;
    return camera;
}

}  // namespace murmur
