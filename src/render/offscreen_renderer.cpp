#include "render/offscreen_renderer.h"

#include "render/draw_programs.h"

namespace murmur {
namespace {

/// A new target is all zeros. A drawn pixel never is, because it is either opaque or not quite black.
void requireDrawn() {
    std::uint32_t corner = 0;
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &corner);
    gl::requireContext();
    if (corner == 0) throw RunError("the graphics driver drew nothing").about(Cause::NothingDrawn);
}

}  // namespace

OffscreenRenderer::OffscreenRenderer(gl::ShaderLibrary& library, const Framing& framing, const Notify& notify)
    : renderer_(library, true, notify),
      picture_(framing.width, framing.height, framing.format),
      framing_(framing) {
    const int width = framing.width;
    const int height = framing.height;
    const int side = std::min(framing.tileSide, gl::queryDriver().largestPicture);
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
        const int side = std::min({longest, 4 * Framing::kTileSide, gl::queryDriver().largestPicture});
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
    const GLenum storage = picture_.format.bits == 8 ? GL_RGBA8 : GL_RGBA16;
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        target_.require({tiles_[index].width, tiles_[index].height, storage});
        renderer_.draw(shotOf(index), target_.framebuffer());
        readTile(tiles_[index], picture_);
        requireDrawn();
    }
    return picture_;
}

void readTile(const Tile& tile, Picture& picture) {
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, picture.width);
    glReadPixels(0, 0, tile.width, tile.height, picture.format.hasAlpha ? GL_RGBA : GL_RGB,
                 picture.format.bits == 8 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT,
                 picture.at(tile.left, tile.top));
    // OpenGL's rows run upward.
    for (int upper = tile.top, lower = tile.top + tile.height - 1; upper < lower; ++upper, --lower) {
        std::uint8_t* row = picture.at(tile.left, upper);
        std::swap_ranges(row, row + picture.format.bytes() * tile.width, picture.at(tile.left, lower));
    }
}

}  // namespace murmur
