#pragma once

#include "render/backdrop.h"
#include "render/flock_painter.h"

namespace murmur {

/// The trails so far, in floats so that faint strokes add up.
struct TrailCanvas {
    Target target;
    Camera camera;
    std::optional<std::uint64_t> run;  ///< The run that they belong to; empty while there are none.
};

/// All drawing, for the window and for pictures alike. Needs OpenGL 3.3, and is quicker with 4.3.
class Renderer {
public:
    /// With `multisample`, the edges of 3D meshes are smooth too.
    Renderer(gl::ShaderLibrary& library, bool multisample, const Notify& notify);

    /// Call once after each step; it does nothing unless the scene has trails. `camera` is the view that
    /// the canvas holds. If it has changed, 2D trails are moved to fit.
    void addTrails(const Frame& frame, const Camera& camera, TrailCanvas& canvas);

    /// Draws the camera's tile into a framebuffer of that size, and leaves it bound.
    void draw(const Frame& frame, const Camera& camera, double blend, const TrailCanvas& canvas,
              GLuint framebuffer);

    /// The boid drawn nearest a pixel, if one is within `reach`; or no answer at all without compute shaders.
    std::optional<Picked> pick(const Frame& frame, const Camera& camera, double blend, glm::dvec2 pixel,
                               double reach);

    /// Says that something will hide this part of each picture: its low and high corners, in clip
    /// coordinates.
    void cover(const glm::vec4& corners) { painter_.cover(corners); }
    void usePlainInstances(bool plain) { painter_.usePlainInstances(plain); }

private:
    draw::ViewBlock begin(const Frame& frame, const Camera& camera, double blend);
    void fitCanvas(const Frame& frame, const Camera& camera, TrailCanvas& canvas);
    void showTrails(const TrailCanvas& canvas, const Camera& camera);

    DrawPrograms programs_;
    int samples_;
    gl::VertexArray noAttributes_;
    gl::Buffer view_;
    Backdrop backdrop_;
    FlockPainter painter_;
    Target withDepth_;
    Target resolved_;
    Target spareCanvas_;
};

inline bool hasTrails(const Scene& scene) {
    return scene[key::view_trails] != "off";
}

/// Lasting 2D trails under a camera that moves are kept for the whole world, so that none are lost.
inline bool keepsWholeCanvas(const Scene& scene) {
    return scene[key::view_trails] == "lasting" && scene.dimensions() == 2;
}

}  // namespace murmur
