#include "render/offscreen_renderer.h"

#include "base/text.h"
#include "render/draw_programs.h"

namespace murmur {

OffscreenRenderer::OffscreenRenderer(device::ShaderLibrary& library, const Framing& framing,
                                     const Notify& notify)
    : renderer_(library, true, notify),
      picture_(framing.width, framing.height, framing.format),
      framing_(framing) {
    const int width = framing.width;
    const int height = framing.height;
    const int side = std::min(framing.tileSide, device::queryDriver().largestPicture);
    for (int top = 0; top < height; top += side) {
        for (int left = 0; left < width; left += side)
            tiles_.push_back({left, top, std::min(side, width - left), std::min(side, height - top)});
    }
    renderer_.mostTrailPages = framing.mostTrailPages;
}

Camera OffscreenRenderer::aim(Simulation& simulation, double blend) {
    return framing_.camera ? *framing_.camera : rig_.aim(simulation, picture_.width, picture_.height, blend);
}

void OffscreenRenderer::noteStep(Simulation& simulation) {
    rig_.noteStep(simulation.scene());
    if (!hasTrails(simulation.scene())) return trails_.reset();
    // A mere bound on the count would waste the trails' room, and by another amount in each run.
    std::ignore = simulation.count();
    const auto tiles = [&] {
        if (framing_.cameraMoves && !std::exchange(hasToldOfTrails_, true))
            simulation.context().notify(fmt::format(
                "the trails have passed their limit of {} strokes, so as the camera moves the oldest {}",
                withCommas(framing_.mostTrailPages * StrokePages::kStrokesInPage),
                keepsDroppedStrokes(simulation.scene()) ? "lose detail" : "vanish"));
        std::vector<Camera> cameras(tiles_.size(), aim(simulation, 1));
        for (std::size_t index = 0; index < cameras.size(); ++index) cameras[index].tile = tiles_[index];
        return cameras;
    };
    renderer_.addTrails(frames_.frameOf(simulation), trails_, {tiles, framing_.cameraMoves});
}

const Picture& OffscreenRenderer::take(Simulation& simulation, double blend, double stepsPerFrame) {
    // How boids are drawn depends on their number, so a picture repeats only if that is exact.
    std::ignore = simulation.count();
    const auto shotOf = [&](std::size_t index) {
        const auto sightBefore = [&, index](double steps) {
            Camera camera = aim(simulation, blend - steps);
            camera.tile = tiles_[index];
            return Sight{frames_.frameOf(simulation, blend - steps), camera};
        };
        return Shot{sightBefore, trails_ ? &*trails_ : nullptr, stepsPerFrame, INT_MAX, picture_.format};
    };
    if (tiles_.size() > 1 && glows(simulation.scene())) {
        for (std::size_t index = 0; index < tiles_.size(); ++index) renderer_.gatherGlow(shotOf(index));
    }
    const device::Format storage = picture_.format.bits == 8 ? device::Format::Rgba8 : device::Format::Rgba16;
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        target_.require({tiles_[index].width, tiles_[index].height, storage});
        renderer_.draw(shotOf(index), target_);
        if (!readTile(tiles_[index], picture_))
            throw RunError("the graphics driver drew nothing").about(Cause::NothingDrawn);
    }
    return picture_;
}

bool readTile(const Tile& tile, Picture& picture) {
    const std::size_t bytesRead = PixelFormat{true, picture.format.bits}.bytes();
    const std::size_t bytesKept = picture.format.bytes();
    std::vector<std::uint8_t> pixels(bytesRead * tile.width * tile.height);
    device::readPixels(tile.width, tile.height, picture.format.bits, pixels.data());
    device::requireContext();
    const std::uint8_t* from = pixels.data();
    // The device's rows run upward.
    for (int y = tile.top + tile.height - 1; y >= tile.top; --y) {
        std::uint8_t* to = picture.at(tile.left, y);
        for (int x = 0; x < tile.width; ++x, from += bytesRead) to = std::copy_n(from, bytesKept, to);
    }
    // A new target is all zeros. A drawn pixel never is, because it is either opaque or not quite black.
    return std::ranges::any_of(std::span(pixels).first(bytesRead), std::identity());
}

}  // namespace murmur
