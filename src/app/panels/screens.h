#pragma once

#include "app/editor/editor.h"
#include "app/editor/viewport.h"
#include "app/window/projector.h"

namespace murmur {

struct ScreenOptions {
    bool fullscreen = false;
    std::string monitor;    ///< A number or a name, if the choice is not left to the system.
    std::string projector;  ///< The monitor for a second window, if there is to be one.
};

/// Where the picture goes: beside the panel, over the whole window, or to a projector too.
class Screens {
public:
    /// Throws InputError if the options name a monitor that is not there.
    Screens(Window& window, Editor& editor, Viewport& viewport, ShowRunner& showRunner,
            const ScreenOptions& options);

    void startShow(const Monitor& monitor);
    void endShow();
    /// Or with no monitor, closes it.
    void setProjector(const std::optional<Monitor>& monitor);

    /// Call once a frame, after the poll, with the panel's width in pixels. False if nothing can be seen.
    bool layOut(int panelWidth);
    /// The keys that were pressed in the projector's window and are not its own.
    std::vector<KeyEvent> takeProjectorKeys();
    /// Draws the picture, and puts it in each window. The projector's is presented; the first awaits its
    /// panels.
    void drawPicture();
    /// The picture without a panel's cropping.
    Picture screenshot();

    [[nodiscard]] bool hasProjector() const { return projector_ != nullptr; }
    /// In a show, a mouse that is bumped does nothing.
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
