#pragma once

#include <array>
#include <chrono>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/window/input_queue.h"
#include "app/window/monitors.h"
#include "base/files.h"
#include "export/picture.h"
#include "platform/non_copyable.h"

struct GLFWwindow;

namespace murmur {

/// A GLFW window whose OpenGL context is current: 4.3 if the driver has it, or else 3.3.
class Window : NonCopyable {
public:
    /// Throws RunError if there is no display or no driver.
    Window(int width, int height);
    /// Opens a second window that shares textures with `first`, whose context stays current.
    Window(int width, int height, const char* title, const Window& first);
    ~Window();

    /// Polls events for all windows.
    static void poll();
    /// Removes and returns the queued input that the next frame should handle.
    FrameInput takeInput() { return input_.takeFrame(); }
    [[nodiscard]] bool hasInput() const { return !input_.isEmpty(); }
    std::vector<Path> takeDropped() { return std::exchange(dropped_, {}); }
    void makeCurrent() const;
    /// Turns vsync on or off for the current context. Two windows with vsync would halve the frame rate.
    static void setVsync(bool waits);
    /// Shows the frame, and waits until it is time for another.
    void present();
    /// Reads back the frame that is about to be presented.
    [[nodiscard]] Picture capture() const;
    /// Enters or leaves fullscreen on the window's current monitor.
    void setFullscreen(bool fills);
    void moveTo(const Monitor& monitor, bool fills);
    void hideCursor(bool hides);
    /// A fullscreen show stays up when it loses the focus. Other fullscreen windows yield to the focused one.
    void setIsShow(bool isShow);
    void setTitle(const std::string& title);
    void close();

    [[nodiscard]] bool closing() const;
    [[nodiscard]] bool fullscreen() const;
    [[nodiscard]] bool hovered() const;
    [[nodiscard]] bool focused() const;
    /// Returns the monitor that contains the window's centre.
    [[nodiscard]] std::optional<Monitor> monitor() const;
    /// Returns the framebuffer size, or zero while minimised. It changes only in poll(), never mid-frame.
    [[nodiscard]] glm::ivec2 pixels() const;
    /// Returns the pixels per unit of pointer coordinates: 2 on a Retina screen, 1 under X11.
    [[nodiscard]] float pixelsPerPoint() const;
    /// Returns the user's display scale factor.
    [[nodiscard]] float contentScale() const;
    [[nodiscard]] GLFWwindow* handle() const { return handle_; }

private:
    static Window& of(GLFWwindow* handle);
    bool open(int width, int height);
    void listen();
    void listenForInput();
    void findPointer();

    GLFWwindow* handle_ = nullptr;
    bool isFirst_ = true;
    bool hidesCursor_ = false;
    InputQueue input_;
    std::vector<Path> dropped_;
    glm::ivec2 pixels_{0};
    glm::ivec2 points_{0};
    bool minimised_ = false;
    std::array<int, 4> windowed_{};
    std::chrono::duration<double> shortestFrame_{};
    std::chrono::steady_clock::time_point frameDue_;
};

}  // namespace murmur
