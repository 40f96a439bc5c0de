#include "app/desktop/desktop_screens.h"

#include "app/window/widgets.h"
#include "platform/display.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace murmur {

DesktopScreens::DesktopScreens(DesktopWindow& window, Editor& editor, Viewport& viewport,
                               ShowRunner& showRunner, const AppOptions& options)
    : Screens(window, editor, viewport, showRunner), desktop_(window) {
    const bool fills = options.fullscreen || showRunner.isShow;
    if (!options.monitor.empty())
        window.moveTo(at("--monitor", [&] { return findMonitor(options.monitor); }), fills);
    window.setFullscreen(fills);
    if (!options.projector.empty())
        setProjector(at("--projector", [&] { return findMonitor(options.projector); }));
}

void DesktopScreens::setProjector(const std::optional<Monitor>& monitor) {
    projector_.reset();
    if (monitor) projector_ = std::make_unique<Projector>(desktop_, *monitor);
}

glm::ivec2 DesktopScreens::projectorPixels() const {
    return projector_ ? projector_->window.pixels() : glm::ivec2(0);
}

void DesktopScreens::project(const Target& picture) {
    if (projector_) projector_->present(picture);
}

std::vector<KeyEvent> DesktopScreens::takeProjectorKeys() {
    std::vector<KeyEvent> others;
    if (!projector_) return others;
    DesktopWindow& window = projector_->window;
    for (const KeyEvent& press : window.takeInput().keys) {
        if (!press.isPress()) continue;
        const bool toggles = press.key == 'F' || press.key == GLFW_KEY_F11;
        if (toggles && !press.repeats()) window.setFullscreen(!window.fullscreen());
        if (press.key == GLFW_KEY_ESCAPE) window.setFullscreen(false);
        if (!toggles && press.key != GLFW_KEY_ESCAPE) others.push_back(press);
    }
    return others;
}

void DesktopScreens::followShow() {
    if (projector_ && projector_->window.closing()) projector_.reset();
    desktop_.hideCursor(ignoresPointer());
    const std::pair now(showRunner_.isShow, projector_ != nullptr);
    if (std::exchange(shown_, now) == now) return;
    desktop_.setIsShow(now.first);
    platform::keepDisplayAwake(now.first || now.second);
}

void DesktopScreens::showControls() {
    const std::vector<Monitor> all = monitors();
    if (all.empty()) return ui::note("There is no monitor.");
    // Default to the last monitor, which is the most likely to be a projector.
    const Monitor& chosen = all[std::min(chosenMonitor_.value_or(SIZE_MAX), all.size() - 1)];
    const auto labelOf = [&](const Monitor& monitor) {
        return ui::Label("{}: {}, {} × {}", &monitor - all.data(), monitor.name, monitor.size.x,
                         monitor.size.y);
    };
    ui::prepareNext("Monitor", -1);
    if (ImGui::BeginCombo("##monitor", labelOf(chosen))) {
        for (const Monitor& monitor : all) {
            if (ImGui::Selectable(labelOf(monitor), &monitor == &chosen))
                chosenMonitor_ = &monitor - all.data();
        }
        ImGui::EndCombo();
    }
    const float width = ui::partOfLine(2);
    if (ui::button("Start the show",
                   "Fills that monitor, with no panel or cursor, and loops a recording. Esc ends it.",
                   width)) {
        projector_.reset();
        desktop_.moveTo(chosen, /*fills=*/true);
        startShow();
    }
    ImGui::SameLine();
    if (ui::button("Projector",
                   "A second window on that monitor, with the picture alone. The panel stays here.", width,
                   projector_ != nullptr))
        editor_.attempt([&] { setProjector(projector_ ? std::nullopt : std::optional(chosen)); });
}

}  // namespace murmur
