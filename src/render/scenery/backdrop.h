#pragma once

#include "render/draw_programs.h"
#include "render/target.h"
#include "render/view_block.h"
#include "view/camera.h"

namespace murmur {

/// Draws the sky, terrain and static obstacles, and caches the picture until the camera or scene changes.
class Backdrop {
public:
    explicit Backdrop(DrawPrograms& programs) : programs_(programs) {}

    /// `view` must be the bound view block.
    const Target& draw(const Frame& frame, draw::ViewBlock view, const Target::Format& format);

private:
    bool updateTerrain(const std::shared_ptr<const Terrain>& terrain);
    bool updateScenery(const Scenery& scenery, const World& world);
    /// Redraws `target` if anything has changed since the last call, and returns whether it did.
    bool update(Target& target, const Frame& frame, const draw::ViewBlock& view,
                const Target::Format& format);
    void drawMap();
    void drawLandscape(const draw::ViewBlock& view);

    DrawPrograms& programs_;
    Target picture_;
    Target surfaces_;  ///< With deferred water, this is cached, and the picture is lit from it in each frame.
    std::array<std::byte, sizeof(draw::ViewBlock)> drawnView_{};
    int drawnShaders_ = -1;
    DrawVariant drawnVariant_;

    std::optional<std::shared_ptr<const Terrain>> terrain_;
    Texture land_;
    device::Buffer hillTriangles_;

    Scenery scenery_;
    std::optional<World> world_;
    Texture distances_;
    device::Buffer rockCorners_;
    device::Buffer rockTriangles_;
    int rockIndices_ = 0;
};

/// Draws the moving obstacles over the cached backdrop, which would be too slow to redraw for each move.
void drawMovingObstacles(DrawPrograms& programs, const Scene& scene, const Camera& camera);

}  // namespace murmur
