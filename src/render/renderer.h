#pragma once

#include <climits>

#include "render/flock_renderer.h"
#include "render/post/post_processor.h"
#include "render/scenery/backdrop.h"

namespace murmur {

/// Accumulates the trails, in floats so that faint strokes add up.
struct TrailCanvas {
    Target target;
    double strength = 1;               ///< The trails are the pixels times this.
    Camera camera;                     ///< The view that the pixels hold.
    Camera lastWanted;                 ///< The view of the last step, which `camera` may lag behind.
    std::optional<std::uint64_t> run;  ///< The run that they belong to; empty while there are none.
};

struct Sight {
    Frame frame;
    Camera camera;
};

/// One picture, or one tile of it.
struct Shot {
    /// Returns the view this many steps before the picture's time. A result is valid until the next call.
    std::function<Sight(double)> sightBefore;
    const TrailCanvas& trails;
    double stepsPerFrame = 1;  ///< What view.shutter is a fraction of.
    int mostSamples = INT_MAX;
    PixelFormat format{};
};

/// Does all drawing, for the window and for offscreen pictures. It is faster with compute shaders.
class Renderer {
public:
    /// With `multisample`, the edges of 3D meshes are antialiased too.
    Renderer(device::ShaderLibrary& library, bool multisample, const Notify& notify);

    /// Call once after each step; it does nothing unless the scene has trails. `camera` is the view that
    /// the canvas must cover. If it has changed, 2D trails are moved to fit.
    void addTrails(const Frame& frame, const Camera& camera, TrailCanvas& canvas);

    /// Draws the camera's tile into a target of that size, and leaves it bound.
    void draw(const Shot& shot, const Target& target);
    /// For a tiled picture with glow, call this for every tile before drawing any of them.
    void gatherGlow(const Shot& shot);

    /// Finds the id of the boid drawn nearest `pixel`, within `reach`. Returns nothing without compute
    /// shaders.
    std::optional<Picked> pick(const Frame& frame, const Camera& camera, glm::dvec2 pixel, double reach);

    /// Darkens the picture that was just drawn by this fraction.
    void darken(double fraction);
    void usePlainInstances(bool plain) { flockRenderer_.usePlainInstances(plain); }

    /// If false, added light is summed in storage order. That is quicker, but its rounding varies from run to
    /// run. A browser's first frames are then also drawn without waiting for compute shaders.
    bool isRepeatable = true;

private:
    draw::ViewBlock begin(const Frame& frame, const Camera& camera, Lighting lighting);
    [[nodiscard]] Target::Format formatOf(const Camera& camera, device::Format color) const;
    void drawFlock(const Frame& frame, const draw::ViewBlock& view);
    void drawPlain(const Sight& sight, const TrailCanvas& trails, const Target& target);
    Layers drawLayers(const Sight& sight, const Shot& shot, bool averagesBackdrop);
    Layers expose(const Shot& shot);
    void fitCanvas(const Frame& frame, Camera camera, TrailCanvas& canvas);
    void showTrails(const TrailCanvas& canvas, const Camera& camera, const device::Blend& blend);

    DrawPrograms programs_;
    int samples_;
    device::Buffer view_;
    Backdrop backdrop_;
    FlockRenderer flockRenderer_;
    Target withDepth_;
    Target resolved_;
    Target spareCanvas_;
    Target layer_;
    Target resolvedLayer_;
    ShutterAverage averageLayer_{programs_};
    ShutterAverage averageBackdrop_{programs_};
    Glow glow_{programs_};
    bool glowIsSpread_ = false;
};

inline bool hasTrails(const Scene& scene) {
    return scene[key::view_trails] != "off";
}

/// Under a moving camera, lasting 2D trails are kept for the whole world, so that none are lost.
inline bool keepsWholeCanvas(const Scene& scene) {
    return scene[key::view_trails] == "lasting" && scene.dimensions() == 2;
}

}  // namespace murmur
