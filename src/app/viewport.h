#pragma once

#include "render/renderer.h"
#include "view/camera_rig.h"
#include "view/frame_maker.h"

namespace murmur {

/// The window's picture of a simulation: its camera, its trails and its drawing. It never waits for the GPU.
class Viewport {
public:
    Viewport(Simulation& simulation, gl::ShaderLibrary& shaders);

    /// For a picture of this size, unless that is 0. `blend` is as in CameraRig.
    void aim(glm::ivec2 pixels, double blend);
    /// Call after each step.
    void noteStep(std::uint64_t stepsUntilSeen = 0);
    /// Into the window.
    void draw(double blend, GLuint framebuffer = 0);
    /// See Renderer::cover().
    void cover(const glm::vec4& corners) { renderer_.cover(corners); }
    /// The boid nearest this pixel, or none if all are far.
    Picked pick(glm::dvec2 pixel, double blend);

    [[nodiscard]] bool isAimed() const { return camera_.width > 1; }
    [[nodiscard]] const Camera& camera() const { return camera_; }

private:
    Simulation& simulation_;
    FrameMaker frames_;
    bool isSoftware_ = gl::queryDriver().software;
    Renderer renderer_;
    CameraRig rig_{Patience::NeverWaits};
    Camera camera_;
    TrailCanvas trails_;
};

}  // namespace murmur
