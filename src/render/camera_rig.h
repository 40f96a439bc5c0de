#pragma once

#include "render/follow_target.h"

namespace murmur {

/// The camera's keys that can lie between two steps' values.
struct Viewpoint {
    int dimensions = 2;
    glm::dvec3 center{};
    double zoom = 1;
    double yaw = 0;  ///< In degrees, like the rest.
    double pitch = 0;
    double roll = 0;
    double fieldOfView = 0;

    static Viewpoint of(const Scene& scene);
    bool operator==(const Viewpoint&) const = default;
};

/// Places the camera as the scene's [view] keys say.
class CameraRig {
public:
    /// A film waits, and a window does not.
    explicit CameraRig(WaitPolicy waitPolicy) : target_(waitPolicy) {}

    /// Call after each step, and once before the first. What a step's events do to the camera is then spread
    /// over that step.
    void noteStep(const Scene& scene);
    /// `blend` goes from the previous state, 0, to the present one, 1.
    Camera aim(Simulation& simulation, int width, int height, double blend);

private:
    Viewpoint viewpointAt(const Scene& scene, double blend);

    std::optional<Viewpoint> beforeStep_;
    std::optional<Viewpoint> afterStep_;
    FollowTarget target_;
};

}  // namespace murmur
