#include "render/offscreen_renderer.h"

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
    canvases_.resize(tiles_.size());
}

Camera OffscreenRenderer::aim(Simulation& simulation, double blend) {
    return framing_.camera ? *framing_.camera : rig_.aim(simulation, picture_.width, picture_.height, blend);
}

void OffscreenRenderer::noteStep(Simulation& simulation) {
    rig_.noteStep(simulation.scene());
    if (!hasTrails(simulation.scene())) {
        for (TrailCanvas& canvas : canvases_) canvas.run.reset();
        return;
    }
    if (sharesCanvas(simulation.scene())) {
        const int longest = std::max(picture_.width, picture_.height);
        const int side = std::min({longest, 4 * Framing::kTileSide, device::queryDriver().largestPicture});
        const auto scaled = [&](int pixels) { return std::max(pixels * side / longest, 1); };
        renderer_.addTrails(frames_.frameOf(simulation),
                            Camera::home(simulation.scene(), scaled(picture_.width), scaled(picture_.height)),
                            canvases_[0]);
        return;
    }
    Camera camera = aim(simulation, 1);
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        camera.tile = tiles_[i];
        renderer_.addTrails(frames_.frameOf(simulation), camera, canvases_[i]);
    }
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
        return Shot{sightBefore, canvases_[sharesCanvas(simulation.scene()) ? 0 : index], stepsPerFrame,
                    INT_MAX, picture_.format};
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
