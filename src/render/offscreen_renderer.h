#pragma once

#include "export/picture.h"
#include "render/frame_maker.h"
#include "render/renderer.h"
#include "view/camera_rig.h"

namespace murmur {

constexpr int kLargestPictureSide = 16384;

struct Framing {
    static constexpr int kTileSide = 2048;

    int width = 0;
    int height = 0;
    bool cameraMoves = false;
    std::optional<Camera> camera{};  ///< Overrides the scene's camera, and must have this size.
    int tileSide = kTileSide;
    PixelFormat format{};
    std::size_t mostTrailPages = StrokePages::kMaxPages;
};

/// Makes pictures of any size without a window, a tile at a time.
class OffscreenRenderer {
public:
    OffscreenRenderer(device::ShaderLibrary& library, const Framing& framing, const Notify& notify);

    void noteStart(const Simulation& simulation) { rig_.noteStep(simulation.scene()); }
    /// Call once after each step, for the camera and the trails.
    void noteStep(Simulation& simulation);
    /// Renders a picture, which is valid until the next call. Throws RunError if the driver draws nothing.
    const Picture& take(Simulation& simulation, double blend = 1, double stepsPerFrame = 1);

private:
    Camera aim(Simulation& simulation, double blend);

    Renderer renderer_;
    FrameMaker frames_;
    CameraRig rig_{WaitPolicy::Waits};
    Picture picture_;
    Framing framing_;
    std::vector<Tile> tiles_;
    std::optional<Trails> trails_;
    bool hasToldOfTrails_ = false;
    Target target_;
};

/// Copies the bound target, which has the tile's size, to the tile's place in the picture. Returns false if
/// nothing has been drawn there.
bool readTile(const Tile& tile, Picture& picture);

}  // namespace murmur
