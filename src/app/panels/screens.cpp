#include "app/panels/screens.h"

#include "platform/display.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace murmur {

Screens::Screens(Window& window, Editor& editor, Viewport& viewport, ShowRunner& showRunner,
                 const AppOptions& options)
    : window_(window), editor_(editor), viewport_(viewport), showRunner_(showRunner) {
    const bool fills = options.fullscreen || showRunner.isShow;
    if (!options.monitor.empty())
        window.moveTo(at("--monitor", [&] { return findMonitor(options.monitor); }), fills);
    window.setFullscreen(fills);
    showsPanels = !showRunner.isShow;
    if (!options.projector.empty())
        setProjector(at("--projector", [&] { return findMonitor(options.projector); }));
}

void Screens::startShow(const Monitor& monitor) {
    projector_.reset();
    window_.moveTo(monitor, /*fills=*/true);
    showRunner_.isShow = true;
    showsPanels = false;
}

void Screens::endShow() {
    window_.setFullscreen(false);
    showRunner_.isShow = false;
    showsPanels = true;
}

void Screens::setProjector(const std::optional<Monitor>& monitor) {
    projector_.reset();
    if (monitor) projector_ = std::make_unique<Projector>(window_, *monitor);
}

std::vector<KeyEvent> Screens::takeProjectorKeys() {
    std::vector<KeyEvent> others;
    if (!projector_) return others;
    Window& window = projector_->window;
    for (const KeyEvent& press : window.takeInput().keys) {
        if (!press.isPress()) continue;
        const bool toggles = press.key == 'F' || press.key == GLFW_KEY_F11;
        if (toggles && !press.repeats()) window.setFullscreen(!window.fullscreen());
        if (press.key == GLFW_KEY_ESCAPE) window.setFullscreen(false);
        if (!toggles && press.key != GLFW_KEY_ESCAPE) others.push_back(press);
    }
    return others;
}

void Screens::followShow() {
    const std::pair now(showRunner_.isShow, projector_ != nullptr);
    if (std::exchange(shown_, now) == now) return;
    window_.setIsShow(now.first);
    platform::keepDisplayAwake(now.first || now.second);
}

bool Screens::layOut(int panelWidth) {
    if (projector_ && projector_->window.closing()) projector_.reset();
    window_.hideCursor(ignoresPointer());
    followShow();
    panelWidth_ = showsPanels ? std::min(panelWidth, window_.pixels().x - 1) : 0;
    if (projects()) {
        viewport_.resize(projector_->window.pixels());
    } else {
        viewport_.resize(window_.pixels(), panelWidth_);
    }
    return projects() || window_.pixels().x > 0;
}

void Screens::draw() {
    viewport_.draw(editor_.session.blend(), editor_.session.darkness());
}

Picture Screens::screenshot() {
    if (!projects()) viewport_.resize(window_.pixels());
    draw();
    Picture picture = viewport_.capture();
    layOut(panelWidth_);
    return picture;
}

void Screens::drawPicture() {
    editor_.attempt([&] { draw(); });
    if (projector_) projector_->present(viewport_.picture());
    const glm::ivec2 pixels = window_.pixels();
    if (pixels.x > 0) viewport_.show({panelWidth_, 0, pixels.x - panelWidth_, pixels.y});
}

}  // namespace murmur
