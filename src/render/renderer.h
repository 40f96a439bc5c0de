#pragma once

#include <climits>

#include "render/flock_renderer.h"
#include "render/post/post_processor.h"
#include "render/trails/trails.h"

namespace murmur {

struct Sight {
    Frame frame;
    Camera camera;
};

/// One picture, or one tile of it.
struct Shot {
    /// Returns the view this many steps before the picture's time. A result is valid until the next call.
    std::function<Sight(double)> sightBefore;
    Trails* trails = nullptr;
    double stepsPerFrame = 1;  ///< What view.shutter is a fraction of.
    int mostSamples = INT_MAX;
    PixelFormat format{};
};

/// Says which canvases must keep the strokes that make way for new ones.
struct TrailKeeping {
    /// Returns the present camera, once for each tile. It is called only when strokes are about to go.
    std::function<std::vector<Camera>()> tiles;
    bool cameraMayMove = true;
    /// If true, new strokes are drawn with their step and not with the next picture, so that they count as
    /// its time.
    bool drawsAtOnce = false;
};

/// Does all drawing, for the window and for offscreen pictures. It is faster with compute shaders.
class Renderer {
public:
    /// With `multisample`, the edges of 3D meshes are antialiased too.
    Renderer(device::ShaderLibrary& library, bool multisample, const Notify& notify);

    /// Call this after each step of a scene that has trails. It starts them afresh for a new run.
    void addTrails(const Frame& frame, std::optional<Trails>& trails, const TrailKeeping& keeping);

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
    /// The most that trails may add to a frame while the camera moves, in the units of device::kMaxWork.
    double mostTrailWork = HUGE_VAL;
    std::size_t mostTrailPages = StrokePages::kMaxPages;

private:
    draw::ViewBlock begin(const Frame& frame, const Camera& camera, Lighting lighting);
    [[nodiscard]] Target::Format formatOf(const Camera& camera, device::Format color) const;
    void drawFlock(const Frame& frame, const draw::ViewBlock& view);
    void drawPlain(const Sight& sight, const Shot& shot, const Target& target);
    Layers drawLayers(const Sight& sight, const Shot& shot, bool averagesBackdrop);
    Layers expose(const Shot& shot);
    void updateTrails(const Shot& shot);
    void showTrails(const Shot& shot, const Camera& camera, const device::Blend& blend);

    DrawPrograms programs_;
    int samples_;
    device::Buffer view_;
    Backdrop backdrop_;
    Backdrop trailHiders_{programs_};
    FlockRenderer flockRenderer_;
    TrailRenderer trailRenderer_;
    Target withDepth_;
    Target resolved_;
    Target layer_;
    Target resolvedLayer_;
    ShutterAverage averageLayer_{programs_};
    ShutterAverage averageBackdrop_{programs_};
    Glow glow_{programs_};
    bool glowIsSpread_ = false;
};

}  // namespace murmur
