#pragma once

#include "export/picture.h"
#include "render/frame_maker.h"
#include "render/renderer.h"
#include "view/camera_rig.h"

namespace murmur {

/// Draws a simulation for the window, and owns its camera and trails. Only view.links waits for the GPU.
class Viewport {
public:
    Viewport(Simulation& simulation, device::ShaderLibrary& shaders);

    /// Sets the screen size; a width of 0 is ignored. The picture covers the part that the panel leaves free.
    void resize(glm::ivec2 pixels, int panelWidth = 0);
    /// Updates the camera. `blend` runs from the previous state (0) to the current one (1).
    void aim(double blend);
    /// Call this after each step.
    void noteStep(std::uint64_t stepsUntilSeen = 0);
    void draw(double blend, double darkness = 0);
    /// Copies the picture into `area` of the window, scaled to fit.
    void show(const Tile& area);
    /// Finds the id of the boid nearest to `pixel`, or nothing if no boid is close.
    Picked pick(glm::dvec2 pixel, double blend);

    /// These convert between picture pixels and window pixels, using the layout of the last show().
    [[nodiscard]] glm::dvec2 toWindow(glm::dvec2 pixel) const { return corner_ + pixel * scale_; }
    [[nodiscard]] glm::dvec2 fromWindow(glm::dvec2 pixel) const { return (pixel - corner_) / scale_; }
    [[nodiscard]] double scale() const { return scale_; }

    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// Returns the last picture drawn. Its width is 0 before the first draw().
    [[nodiscard]] const Target& picture() const { return picture_; }
    /// Reads that picture back from the GPU.
    [[nodiscard]] Picture capture() const;

    /// If true, the backdrop is left out, and the picture has straight alpha.
    bool isTransparent = false;

private:
    [[nodiscard]] bool isCropped() const;
    Camera cameraAt(double blend);

    Simulation& simulation_;
    FrameMaker frames_;
    bool isSoftware_ = device::queryDriver().software;
    Renderer renderer_;
    CameraRig rig_{WaitPolicy::NeverWaits};
    glm::ivec2 screen_{1};
    int width_ = 1;
    Camera camera_;
    std::optional<Trails> trails_;
    Target picture_;
    glm::dvec2 corner_{0};
    double scale_ = 1;
};

}  // namespace murmur
