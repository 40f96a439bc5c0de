#pragma once

#include "app/app.h"
#include "app/editor/editor.h"
#include "app/editor/viewport.h"
#include "app/window/projector.h"

namespace murmur {

/// Decides where the picture goes: beside the panel, over the whole window, or also to a projector.
class Screens {
public:
    /// Throws InputError if the options name a monitor that does not exist.
    Screens(Window& window, Editor& editor, Viewport& viewport, ShowRunner& showRunner,
            const AppOptions& options);

    void startShow(const Monitor& monitor);
    void endShow();
    /// Opens the projector window on `monitor`, or closes it if none is given.
    void setProjector(const std::optional<Monitor>& monitor);

    /// Call this after each poll, with the panel's width in pixels. Returns false if no window is visible.
    bool layOut(int panelWidth);
    /// Handles the projector window's fullscreen keys, and returns its other key presses.
    std::vector<KeyEvent> takeProjectorKeys();
    /// Draws the picture into each window, and presents the projector's. The main window still needs its
    /// panels.
    void drawPicture();
    /// Returns the picture as it would be without the panel.
    Picture screenshot();

    [[nodiscard]] bool hasProjector() const { return projector_ != nullptr; }
    /// A show ignores the mouse, in case it is bumped.
    [[nodiscard]] bool ignoresPointer() const { return showRunner_.isShow && !showsPanels; }

    bool showsPanels = true;

private:
    void followShow();
    [[nodiscard]] bool projects() const { return projector_ && projector_->window.pixels().x > 0; }
    void draw();

    Window& window_;
    Editor& editor_;
    Viewport& viewport_;
    ShowRunner& showRunner_;
    std::unique_ptr<Projector> projector_;
    int panelWidth_ = 0;
    std::optional<std::pair<bool, bool>> shown_;  ///< Whether there was a show, and a projector.
};

}  // namespace murmur
