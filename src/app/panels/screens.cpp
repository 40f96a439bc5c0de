#include "app/panels/screens.h"

#include <cmath>

#include "app/window/layout.h"

namespace murmur {
namespace {

/// A panel under the picture takes this fraction of the window's height.
constexpr double kSheetFraction = 0.56;
/// This limits a world's width, in heights, and so the size of the canvas that its trails need.
constexpr double kWidestFillingWorld = 2;

}  // namespace

void Screens::startShow() {
    window_.setFullscreen(true);
    showRunner_.isShow = true;
    showsPanels = false;
}

void Screens::endShow() {
    window_.setFullscreen(false);
    showRunner_.isShow = false;
    showsPanels = true;
}

bool Screens::layOut(int panelWidth) {
    const glm::ivec2 pixels = window_.pixels();
    const bool isUpright = isCompact && pixels.y > pixels.x;
    panelWidth_ = shows(Drawer::Panel) && !isUpright ? std::min(panelWidth, pixels.x - 1) : 0;
    sheetHeight_ = shows(Drawer::Panel) && isUpright ? static_cast<int>(kSheetFraction * pixels.y) : 0;
    ui::layout.panelWidth = static_cast<float>(panelWidth_) / window_.pixelsPerPoint();
    ui::layout.sheetHeight = static_cast<float>(sheetHeight_) / window_.pixelsPerPoint();
    ui::layout.isCompact = isCompact;
    resizeViewport();
    return projects() || pixels.x > 0;
}

void Screens::resizeViewport() {
    if (projects()) return viewport_.resize(projectorPixels());
    const glm::ivec2 room = window_.pixels() - glm::ivec2(0, sheetHeight_);
    int hidden = 0;
    if (fillsHeight && editor_.scene().dimensions() == 2) {
        // The viewport crops as it would for a wider panel, by an even number of pixels.
        const double shape =
            std::min(editor_.scene().size()[0] / editor_.scene().size()[1], kWidestFillingWorld);
        hidden = 2 * std::max(static_cast<int>(std::ceil((shape * room.y - room.x) / 2)), 0);
    }
    viewport_.resize({room.x + hidden, room.y}, panelWidth_ + hidden);
}

void Screens::draw() {
    viewport_.draw(editor_.session.blend(), editor_.session.darkness());
}

Picture Screens::screenshot() {
    if (!projects()) viewport_.resize(window_.pixels());
    draw();
    Picture picture = viewport_.capture();
    resizeViewport();
    return picture;
}

void Screens::drawPicture() {
    editor_.attempt([&] { draw(); });
    project(viewport_.picture());
    const glm::ivec2 pixels = window_.pixels();
    if (pixels.x > 0)
        viewport_.show({panelWidth_, sheetHeight_, pixels.x - panelWidth_, pixels.y - sheetHeight_});
}

}  // namespace murmur
