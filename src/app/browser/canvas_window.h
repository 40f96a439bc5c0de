#pragma once

#include <span>

#include "app/browser/touch_gestures.h"
#include "app/window/window.h"

namespace murmur {

/// One input event from the page. web/src/page/input.ts writes these, as doubles.
struct PageEvent {
    enum class Kind {
        Move,
        Leave,
        Button,
        Wheel,
        Key,
        Letter,
        FingerDown,
        FingerMove,
        FingerUp,
        FingerCancel
    };

    double kind;
    /// A button, a finger, a GLFW key or a character, according to the kind.
    double which;
    /// A position in pixels or a turn of the wheel. For a button or a key, `x` is GLFW's action and `y` its
    /// modifiers.
    double x;
    double y;
};

/// The state of the page's canvas at the start of a frame.
struct CanvasState {
    glm::ivec2 pixels{1};
    float scale = 1;  ///< The pixels in a CSS pixel.
    bool isFullscreen = false;
    bool isForFingers = false;
};

/// Presents a web page's canvas as a Window. Its points are pixels, so that text is sharp at any scale.
class CanvasWindow final : public Window {
public:
    /// Queues the page's events, and returns the input that this frame should handle.
    FrameInput beginFrame(double seconds, const CanvasState& state, std::span<const PageEvent> events);
    /// Returns whether the arrow keys are moving among the controls, which then take Space and Enter too.
    [[nodiscard]] static bool isNavigating();
    /// Closes Dear ImGui's frame, if an exception has left one open.
    static void abandonFrame();
    /// Returns whether input is waiting for a later frame.
    [[nodiscard]] bool hasInput() const { return !input_.isEmpty(); }

    void attachGui() override;
    void detachGui() override {}
    void feedGui(const FrameInput& input) override;
    void setFullscreen(bool fills) override;
    void setTitle(const std::string& title) override;

    [[nodiscard]] bool fullscreen() const override { return state_.isFullscreen; }
    [[nodiscard]] bool hovered() const override { return isHovered_; }
    [[nodiscard]] int meaningOf(int key) const override { return key; }
    [[nodiscard]] glm::ivec2 pixels() const override { return state_.pixels; }
    [[nodiscard]] float pixelsPerPoint() const override { return 1; }
    [[nodiscard]] float contentScale() const override { return state_.scale; }
    [[nodiscard]] bool isForFingers() const override { return state_.isForFingers; }

private:
    void add(const PageEvent& event);
    void feedKeys(const FrameInput& input);

    CanvasState state_;
    InputQueue input_;
    TouchGestures touch_{input_};
    std::vector<ImGuiKey> pressed_;  ///< The keys that Dear ImGui was given in the last frame.
    double seconds_ = 0;
    bool isHovered_ = false;
    bool usesFinger_ = false;  ///< The last pointer event came from a finger.
};

}  // namespace murmur
