#pragma once

#include "app/window/window.h"

namespace murmur {

/// Dear ImGui on a window, with murmur's theme, at the screen's scale.
class Gui {
public:
    explicit Gui(Window& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void beginFrame(const FrameInput& input);
    static void endFrame();
    /// For a length in lines of text. It needs no frame to have begun.
    [[nodiscard]] int pixelsIn(float lines) const;

private:
    void fitScale();
    void passOn(const FrameInput& input) const;

    Window& window_;
    glm::vec2 scale_{0};
};

}  // namespace murmur
