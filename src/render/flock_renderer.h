#pragma once

#include "gl/driver.h"
#include "render/draw_list.h"
#include "render/figures.h"
#include "render/target.h"
#include "render/view_block.h"

namespace murmur {

/// The id of a boid, or none.
using Picked = Future<std::optional<std::uint32_t>>;

/// Draws boids and their strokes.
class FlockRenderer {
public:
    FlockRenderer(DrawPrograms& programs, const gl::Driver& driver);

    /// Call before the others, whenever anything else may have used the context.
    void bind(const Frame& frame);
    void drawBoids(const Scene& scene, const draw::ViewBlock& view);
    void drawStrokes(const Scene& scene, const draw::ViewBlock& view);

    /// The boid drawn nearest a pixel from the top left, if one is within `reach`. Needs compute shaders.
    Picked pick(glm::vec2 pixel, float reach);

    void usePlainInstances(bool plain) { list_.plain = plain; }

private:
    /// From 0, all sprites, to 1, all splats.
    [[nodiscard]] float splatFraction(const draw::ViewBlock& view) const;
    void drawSplats(const draw::ViewBlock& view, float opacity);
    void drawMeshes(const Figure& figure, double pixelsEach);

    DrawPrograms& programs_;
    gl::Driver driver_;
    DrawList list_;
    std::uint32_t count_ = 0;

    Texture palette_;
    std::tuple<std::string, std::string, Names> paletteKeys_;
    gl::Buffer ink_;
    gl::Buffer picked_;
    std::vector<Figure> figures_;
};

}  // namespace murmur
