#include "app/panels/screens.h"

#include "app/window/layout.h"

namespace murmur {
namespace {

/// A panel under the picture takes this fraction of the window's height.
constexpr double kSheetFraction = 0.56;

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
    viewport_.resize(window_.pixels() - glm::ivec2(0, sheetHeight_), panelWidth_);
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
