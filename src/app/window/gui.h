#pragma once

#include "app/window/gui_renderer.h"
#include "app/window/window.h"

namespace murmur {

/// Runs Dear ImGui in a window, with murmur's theme and the screen's scale.
class Gui : NonCopyable {
public:
    explicit Gui(Window& window);
    ~Gui();

    void beginFrame(const FrameInput& input);
    void endFrame();
    /// Converts a length in lines of text to pixels. It may be called outside a frame.
    [[nodiscard]] int pixelsIn(float lines) const;

private:
    void fitScale();

    Window& window_;
    GuiRenderer renderer_;
    glm::vec2 scale_{0};
    bool isForFingers_ = false;
};

}  // namespace murmur
