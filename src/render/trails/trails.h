#pragma once

#include <map>

#include "render/scenery/backdrop.h"
#include "render/trails/stroke_pages.h"

namespace murmur {

inline bool hasTrails(const Scene& scene) {
    return scene[key::view_trails] != "off";
}

/// Returns whether Trails::dropped serves this scene.
inline bool keepsDroppedStrokes(const Scene& scene) {
    return scene.dimensions() == 2 && scene[key::view_trails] == "lasting";
}

/// A picture of the trails from one camera, in floats so that faint strokes add up. While that camera stays,
/// only new strokes are drawn, and it keeps those that the pages have dropped.
struct TrailCanvas {
    /// Everything that the picture depends on, besides the strokes.
    struct View {
        Camera camera;
        /// These hide trails in 3D.
        Scenery scenery{};
        std::shared_ptr<const Terrain> terrain{};
        double groundHeight = 0;

        static View of(const Frame& frame, const Camera& camera);
        [[nodiscard]] bool hidesAny() const { return scenery != Scenery() || groundHeight > 0; }
        bool operator==(const View&) const = default;
    };

    Target target;
    std::optional<View> view;  ///< Empty until it is first drawn.
    std::uint64_t drawn = 0;   ///< The number of the next stroke to draw.
    double fade = 0;           ///< The pages' fade() that the pixels stand for.
    bool isRough = false;      ///< It was resampled, or lacks older strokes, to keep a window quick.
    Camera lastWanted;
    int framesAtRest = 0;
};

/// The trails of one run.
struct Trails {
    std::uint64_t run = 0;
    glm::dvec3 origin{};  ///< Strokes are stored relative to this.
    StrokePages strokes;
    std::map<std::pair<int, int>, TrailCanvas> canvases{};  ///< By the corner of their tile.
    /// In 2D, this keeps a picture of the whole world's lasting strokes once the pages have dropped them.
    TrailCanvas dropped{};

    TrailCanvas& canvasOf(const Camera& camera) { return canvases[{camera.tile.left, camera.tile.top}]; }
};

/// Draws trails into their canvases, and those into a picture.
class TrailRenderer {
public:
    /// Returns a target with the depth of what hides trails from this camera.
    using DrawDepth = std::function<const Target&(const Frame&, const Camera&)>;

    TrailRenderer(DrawPrograms& programs, DrawDepth drawDepth)
        : programs_(programs), drawDepth_(std::move(drawDepth)) {}

    /// Fades the strokes by one step of the scene's trails.
    static void fade(const Scene& scene, Trails& trails);
    /// Draws the new strokes on every canvas, from the camera that it has.
    void catchUp(const Scene& scene, Trails& trails);
    /// Makes sure that the canvas of this camera's tile has the strokes below `end`.
    void keep(const Frame& frame, const Camera& camera, Trails& trails, std::uint64_t end);
    /// Adds those strokes to Trails::dropped, which is about as sharp as this camera's picture.
    void keepInWorld(const Frame& frame, const Camera& camera, Trails& trails, std::uint64_t end);
    /// Brings the canvas of this camera's tile up to date. While the camera moves, it is left rough if
    /// drawing it again would be more than `mostWork`.
    void update(const Frame& frame, const Camera& camera, Trails& trails, double mostWork);
    /// Draws a canvas into the bound target. In 2D, `camera` may differ from the canvas's own.
    void show(const Trails& trails, const TrailCanvas& canvas, const Camera& camera,
              const device::Blend& blend);

private:
    void restart(const Frame& frame, const TrailCanvas::View& view, Trails& trails, TrailCanvas& canvas);
    void resample(const TrailCanvas::View& view, const Trails& trails, TrailCanvas& canvas);
    void drawStrokes(const Scene& scene, const Trails& trails, TrailCanvas& canvas, std::uint64_t end);

    DrawPrograms& programs_;
    DrawDepth drawDepth_;
    Target spare_;
};

}  // namespace murmur
