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

struct GLFWwindow;

namespace murmur {

/// A GLFW window whose OpenGL context is current: 4.3 if the driver has it, or else 3.3.
class Window {
public:
    /// Throws RunError if there is no display or no driver.
    Window(int width, int height);
    /// One more, whose context shares the first's textures. That one's stays current.
    Window(int width, int height, const char* title, const Window& first);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// For all windows.
    static void poll();
    /// The next frame's share of what the polls have found.
    FrameInput takeInput() { return input_.takeFrame(); }
    [[nodiscard]] bool hasInput() const { return !input_.isEmpty(); }
    std::vector<Path> takeDropped() { return std::exchange(dropped_, {}); }
    void makeCurrent() const;
    /// Whether present() waits for the screen. Two windows that both did would halve the rate. The window
    /// must be current.
    static void waitForScreen(bool waits);
    /// Shows the frame, and waits until it is time for another.
    void present();
    /// Of the frame about to be presented.
    [[nodiscard]] Picture capture() const;
    /// On the monitor that it is on.
    void setFullscreen(bool fills);
    void moveTo(const Monitor& monitor, bool fills);
    void hideCursor(bool hides);
    /// While it fills the screen, a show stays there when another window has the keyboard. Any other gives
    /// way.
    void setIsShow(bool isShow);
    void setTitle(const std::string& title);
    void close();

    [[nodiscard]] bool closing() const;
    [[nodiscard]] bool fullscreen() const;
    [[nodiscard]] bool hovered() const;
    [[nodiscard]] bool focused() const;
    /// The one that holds its middle.
    [[nodiscard]] std::optional<Monitor> monitor() const;
    /// Zero while minimised. Sizes change only in poll(), so a frame sees one size from start to end.
    [[nodiscard]] glm::ivec2 pixels() const;
    /// Pixels to a unit of the pointer's coordinates: 2 on a Retina screen, 1 under X11.
    [[nodiscard]] float pixelsPerPoint() const;
    /// How much larger the user wants things, in pixels.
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
