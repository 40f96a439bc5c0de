#pragma once

#include "app/editor/editor.h"
#include "app/editor/viewport.h"
#include "app/window/window.h"

namespace murmur {

/// Decides where the picture goes: beside the panel, above it, over the whole window, or also to a projector.
class Screens : NonCopyable {
public:
    /// A compact window shows at most one of these over the flock, and a larger one shows both.
    enum class Drawer { None, Panel, Tools };

    Screens(Window& window, Editor& editor, Viewport& viewport, ShowRunner& showRunner)
        : showsPanels(!showRunner.isShow),
          editor_(editor),
          showRunner_(showRunner),
          window_(window),
          viewport_(viewport) {}
    virtual ~Screens() = default;

    void startShow();
    void endShow();

    /// Call this after each poll, with the panel's width in pixels. Returns false if no window is visible.
    bool layOut(int panelWidth);
    /// Draws the picture into each window, and presents the projector's. The main window still needs its
    /// panels.
    void drawPicture();
    /// Returns the picture as it would be without the panel.
    Picture screenshot();

    [[nodiscard]] bool shows(Drawer part) const { return showsPanels && (!isCompact || drawer == part); }
    /// A show ignores the mouse, in case it is bumped.
    [[nodiscard]] bool ignoresPointer() const { return showRunner_.isShow && !showsPanels; }

    bool showsPanels;
    bool isCompact = false;
    /// A wrapped 2D world is cropped to fill a tall window, where it would otherwise be a strip.
    bool fillsHeight = false;
    Drawer drawer = Drawer::None;

protected:
    /// Returns the size of the projector's window, or zero if none is visible.
    [[nodiscard]] virtual glm::ivec2 projectorPixels() const { return {0, 0}; }
    virtual void project(const Target& /*picture*/) {}

    Editor& editor_;
    ShowRunner& showRunner_;

private:
    [[nodiscard]] bool projects() const { return projectorPixels().x > 0; }
    void resizeViewport();
    void draw();

    Window& window_;
    Viewport& viewport_;
    /// These are in pixels, and at most one is above 0.
    int panelWidth_ = 0;
    int sheetHeight_ = 0;
};

}  // namespace murmur
