#pragma once

#include "device/driver.h"
#include "render/draw_list.h"
#include "render/figures.h"
#include "render/trails/stroke_pages.h"
#include "render/view_block.h"

namespace murmur {

/// The id of the picked boid, if any.
using Picked = Future<std::optional<std::uint32_t>>;

/// Draws boids and their links, and records their strokes.
class FlockRenderer {
public:
    FlockRenderer(DrawPrograms& programs, const device::Driver& driver);

    /// Call this before the other functions, whenever other code may have used the context.
    void bind(const Frame& frame);
    /// Runs the compute passes that drawBoids() needs. Their barriers wait for all earlier drawing, so call
    /// this before drawing anything else of the frame.
    void prepareBoids(const Frame& frame, const draw::ViewBlock& view);
    void drawBoids(const Scene& scene, const draw::ViewBlock& view);
    /// Adds the lines of the last step to the trails. The view's center must be their origin.
    void recordStrokes(const Scene& scene, StrokePages& strokes, const StrokePages::Dropping& dropping);

    /// Finds the boid drawn nearest `pixel` (from the top left), within `reach`. Needs compute shaders.
    Picked pick(glm::vec2 pixel, float reach);

    void keepStorageOrder(bool keeps) { lister_.keepsStorageOrder = keeps; }
    void avoidWaits(bool avoids) { lister_.neverWaits = avoids && driver_.isAsynchronous; }
    void usePlainInstances(bool plain) { lister_.plain = plain; }

private:
    /// Returns 0 to draw only sprites, 1 to draw only splats, or a cross-fade between them.
    [[nodiscard]] float splatFraction(const draw::ViewBlock& view) const;
    void addSplats(const draw::ViewBlock& view);
    void drawSplats(const draw::ViewBlock& view);
    void drawLinks(const Scene& scene, const draw::ViewBlock& view);
    void bindPalette(const Frame& frame);
    void drawMeshes(const DrawList& list, double pixelsEach);

    DrawPrograms& programs_;
    device::Driver driver_;
    DrawLister lister_;
    const FlockBuffers* flock_ = nullptr;

    bool showsBoids_ = false;
    float splats_ = 0;
    DrawList sprites_;
    std::vector<DrawList> meshes_;  ///< One for each figure.
    DrawList all_;
    DrawList wrapped_;
    const LinkBuffer* links_ = nullptr;  ///< Null unless there are some to draw.

    Texture palette_;
    std::tuple<std::string, std::string, Names, std::shared_ptr<const ShapeField>> paletteKeys_;
    device::Buffer ink_;
    device::Buffer picked_;
    std::vector<Figure> figures_;
};

}  // namespace murmur
