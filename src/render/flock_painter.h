#pragma once

#include "gl/driver.h"
#include "gpu/flock_buffers.h"
#include "render/draw_list.h"
#include "render/target.h"
#include "render/view_block.h"

namespace murmur {

/// Draws boids and their strokes: from the GPU backend's own buffers, or from a copy of another's flock.
class FlockPainter {
public:
    FlockPainter(DrawPrograms& programs, const gl::Driver& driver);

    /// Call before the other two, whenever anything else may have used the context.
    void bind(Simulation& simulation);
    void drawBoids(const Scene& scene, const draw::ViewBlock& view);
    void drawStrokes(const Scene& scene, const draw::ViewBlock& view);

    void usePlainInstances(bool plain) { list_.plain = plain; }

private:
    const FlockBuffers& buffersOf(Simulation& simulation);
    /// From 0, all sprites, to 1, all splats.
    [[nodiscard]] float splatShare(const draw::ViewBlock& view) const;
    void drawSplats(const draw::ViewBlock& view, float opacity);
    void requireMesh(const Scene& scene);
    void drawMeshes(double pixelsEach);

    DrawPrograms& programs_;
    gl::Driver driver_;
    DrawList list_;
    std::uint32_t count_ = 0;

    FlockBuffers copy_;
    History history_;
    std::optional<std::uint64_t> copiedVersion_;

    Texture palette_;
    std::array<std::string, 2> paletteKeys_;
    gl::Buffer ink_;
    gl::Buffer corners_;
    int cornerCount_ = 0;
    SharedAttachment mesh_;
    glm::vec3 silhouettes_{};
};

}  // namespace murmur
