#include "view/photographer.h"

namespace murmur {

namespace {

/// Every backdrop is opaque, and a new target is transparent.
void requireDrawn() {
    std::uint32_t corner = 0;
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &corner);
    gl::requireContext();
    if (corner == 0) throw RunError("the graphics driver drew nothing").about(Trouble::NothingDrawn);
}

}  // namespace

Photographer::Photographer(gl::ShaderLibrary& library, const Framing& framing, const Notify& notify)
    : renderer_(library, true, notify), picture_(framing.width, framing.height), framing_(framing) {
    const int width = framing.width;
    const int height = framing.height;
    const int side = std::min(framing.tileSide, gl::queryDriver().largestPicture);
    for (int top = 0; top < height; top += side) {
        for (int left = 0; left < width; left += side)
            tiles_.push_back({left, top, std::min(side, width - left), std::min(side, height - top)});
    }
    canvases_.resize(tiles_.size());
}

Camera Photographer::aim(Simulation& simulation, double blend) {
    return framing_.camera ? *framing_.camera : rig_.aim(simulation, picture_.width, picture_.height, blend);
}

void Photographer::noteStep(Simulation& simulation) {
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

const Picture& Photographer::take(Simulation& simulation, double blend) {
    Camera camera = aim(simulation, blend);
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        camera.tile = tiles_[i];
        target_.require({camera.tile.width, camera.tile.height});
        const TrailCanvas& own = canvases_[sharesCanvas(simulation.scene()) ? 0 : i];
        renderer_.draw(frames_.frameOf(simulation), camera, blend, own, target_.framebuffer());
        readTile(camera.tile, picture_);
        requireDrawn();
    }
    return picture_;
}

void readTile(const Tile& tile, Picture& picture) {
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, picture.width);
    glReadPixels(0, 0, tile.width, tile.height, GL_RGB, GL_UNSIGNED_BYTE, picture.at(tile.left, tile.top));
    // OpenGL's rows run upward.
    for (int upper = tile.top, lower = tile.top + tile.height - 1; upper < lower; ++upper, --lower) {
        std::uint8_t* row = picture.at(tile.left, upper);
        std::swap_ranges(row, row + std::ptrdiff_t{3} * tile.width, picture.at(tile.left, lower));
    }
}

}  // namespace murmur
