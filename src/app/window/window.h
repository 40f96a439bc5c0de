#pragma once

#include <glm/vec2.hpp>
#include <string>

#include "app/window/input_queue.h"
#include "platform/non_copyable.h"

namespace murmur {

/// The surface that shows the flock and its panels: a window on a desktop, or a canvas in a browser.
class Window : NonCopyable {
public:
    virtual ~Window() = default;

    /// Gui calls these two just after it makes Dear ImGui's context, and just before it destroys it.
    virtual void attachGui() = 0;
    virtual void detachGui() = 0;
    /// Gives Dear ImGui the input and the duration of the frame that is about to begin.
    virtual void feedGui(const FrameInput& input) = 0;

    virtual void setFullscreen(bool fills) = 0;
    virtual void setTitle(const std::string& title) = 0;

    [[nodiscard]] virtual bool fullscreen() const = 0;
    [[nodiscard]] virtual bool hovered() const = 0;
    /// Maps a letter key to the letter that it types, so that shortcuts work on any keyboard layout.
    [[nodiscard]] virtual int meaningOf(int key) const = 0;
    /// Returns the framebuffer size, or zero while minimised. It never changes in the middle of a frame.
    [[nodiscard]] virtual glm::ivec2 pixels() const = 0;
    /// Returns the pixels per unit of pointer coordinates: 2 on a Retina screen, 1 under X11.
    [[nodiscard]] virtual float pixelsPerPoint() const = 0;
    /// Returns the user's display scale factor.
    [[nodiscard]] virtual float contentScale() const = 0;
    /// Returns whether the main pointer is a finger, which needs taller controls.
    [[nodiscard]] virtual bool isForFingers() const = 0;
};

}  // namespace murmur
