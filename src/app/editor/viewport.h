#pragma once

#include "export/picture.h"
#include "render/camera_rig.h"
#include "render/frame_maker.h"
#include "render/renderer.h"

namespace murmur {

/// The window's picture of a simulation: its camera, its trails and its drawing. It never waits for the GPU.
class Viewport {
public:
    Viewport(Simulation& simulation, gl::ShaderLibrary& shaders);

    /// For a screen of this size, unless that is 0. The picture is of the part that a panel leaves free.
    void resize(glm::ivec2 pixels, int panelWidth = 0);
    /// `blend` is as in CameraRig.
    void aim(double blend);
    /// Call after each step.
    void noteStep(std::uint64_t stepsUntilSeen = 0);
    void draw(double blend, double darkness = 0);
    /// Copies the picture into this part of the window, as large as it fits.
    void show(const Tile& area);
    /// The boid nearest this pixel, or none if all are far.
    Picked pick(glm::dvec2 pixel, double blend);

    /// Between the picture's pixels and the window's, as it was last shown.
    [[nodiscard]] glm::dvec2 toWindow(glm::dvec2 pixel) const { return corner_ + pixel * scale_; }
    [[nodiscard]] glm::dvec2 fromWindow(glm::dvec2 pixel) const { return (pixel - corner_) / scale_; }
    [[nodiscard]] double scale() const { return scale_; }

    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// What was last drawn. Its width is 0 before that.
    [[nodiscard]] const Target& picture() const { return picture_; }
    /// The same, read back.
    [[nodiscard]] Picture capture() const;

private:
    [[nodiscard]] bool isCropped() const;
    /// For the whole screen if the picture is cropped from that, or else for the picture.
    Camera uncroppedCamera(double blend);
    Camera cameraAt(double blend);

    Simulation& simulation_;
    FrameMaker frames_;
    bool isSoftware_ = gl::queryDriver().software;
    Renderer renderer_;
    CameraRig rig_{WaitPolicy::NeverWaits};
    glm::ivec2 screen_{1};
    int width_ = 1;
    Camera camera_;
    TrailCanvas trails_;
    Target picture_;
    glm::dvec2 corner_{0};
    double scale_ = 1;
};

}  // namespace murmur
