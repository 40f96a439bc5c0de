#include "app/panels/screens.h"

#include "platform/display.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace murmur {

Screens::Screens(Window& window, Studio& studio, const AppOptions& options)
    : window_(window), studio_(studio) {
    const bool fills = options.fullscreen || options.showRunner.isShow;
    if (!options.monitor.empty())
        window.moveTo(at("--monitor", [&] { return findMonitor(options.monitor); }), fills);
    window.setFullscreen(fills);
    showsPanels = !options.showRunner.isShow;
    if (!options.projector.empty())
        setProjector(at("--projector", [&] { return findMonitor(options.projector); }));
}

void Screens::startShow(const Monitor& monitor) {
    projector_.reset();
    window_.moveTo(monitor, /*fills=*/true);
    studio_.showRunner.isShow = true;
    showsPanels = false;
}

void Screens::endShow() {
    window_.setFullscreen(false);
    studio_.showRunner.isShow = false;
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
    const std::pair now(studio_.showRunner.isShow, projector_ != nullptr);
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
        studio_.viewport.resize(projector_->window.pixels());
    } else {
        studio_.viewport.resize(window_.pixels(), panelWidth_);
    }
    return projects() || window_.pixels().x > 0;
}

void Screens::draw() {
    studio_.viewport.draw(studio_.session.blend(), studio_.session.darkness());
}

Picture Screens::screenshot() {
    if (!projects()) studio_.viewport.resize(window_.pixels());
    draw();
    Picture picture = studio_.viewport.capture();
    layOut(panelWidth_);
    return picture;
}

void Screens::drawPicture() {
    studio_.attempt([&] { draw(); });
    if (projector_) projector_->present(studio_.viewport.picture());
    const glm::ivec2 pixels = window_.pixels();
    if (pixels.x > 0) studio_.viewport.show({panelWidth_, 0, pixels.x - panelWidth_, pixels.y});
}

}  // namespace murmur
