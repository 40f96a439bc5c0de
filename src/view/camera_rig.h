#pragma once

#include "view/follow_target.h"

namespace murmur {

/// The camera keys that are interpolated between steps.
struct Viewpoint {
    int dimensions = 2;
    glm::dvec3 center{};
    double zoom = 1;
    double yaw = 0;  ///< In degrees, like the other angles.
    double pitch = 0;
    double roll = 0;
    double fieldOfView = 0;

    static Viewpoint of(const Scene& scene);
    bool operator==(const Viewpoint&) const = default;
};

/// Returns a view.zoom that shows one boid of a 3D scene well.
double zoomToFollow(const Scene& scene);

/// Places the camera as the scene's [view] keys say.
class CameraRig {
public:
    /// Offscreen rendering waits for a followed boid's position, and a window does not.
    explicit CameraRig(WaitPolicy waitPolicy) : boid_(waitPolicy), centroid_(waitPolicy) {}

    /// Call this before the first step and after every step. A camera change made by a step's events is then
    /// interpolated over that step.
    void noteStep(const Scene& scene);
    /// `blend` goes from 0 at the previous state to 1 at the current one.
    Camera aim(Simulation& simulation, int width, int height, double blend);

private:
    Viewpoint viewpointAt(const Scene& scene, double blend);
    std::optional<glm::dvec3> followedPlace(Simulation& simulation, double blend);

    std::optional<Viewpoint> beforeStep_;
    std::optional<Viewpoint> afterStep_;
    FollowTarget boid_;
    FollowTarget centroid_;
    std::optional<std::uint32_t> leader_;  ///< The boid that stands for a followed species.
    std::uint64_t leaderRun_ = 0;
};

}  // namespace murmur
