#pragma once

#include "app/window/window.h"

namespace murmur {

/// Runs Dear ImGui in a window, with murmur's theme and the screen's scale.
class Gui : NonCopyable {
public:
    explicit Gui(Window& window);
    ~Gui();

    void beginFrame(const FrameInput& input);
    static void endFrame();
    /// Converts a length in lines of text to pixels. It may be called outside a frame.
    [[nodiscard]] int pixelsIn(float lines) const;

private:
    void fitScale();
    void forwardInput(const FrameInput& input) const;

    Window& window_;
    glm::vec2 scale_{0};
};

}  // namespace murmur
