#pragma once

#include <array>
#include <chrono>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/desktop/monitors.h"
#include "app/window/window.h"
#include "base/files.h"
#include "export/picture.h"

struct GLFWwindow;

namespace murmur {

/// A GLFW window whose OpenGL context is current: 4.3 if the driver has it, or else 3.3.
class DesktopWindow final : public Window {
public:
    /// Throws RunError if there is no display or no driver.
    DesktopWindow(int width, int height);
    /// Opens a second window that shares textures with `first`, whose context stays current.
    DesktopWindow(int width, int height, const char* title, const DesktopWindow& first);
    ~DesktopWindow() override;

    void attachGui() override;
    void detachGui() override;
    void feedGui(const FrameInput& input) override;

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
    void setFullscreen(bool fills) override;
    void moveTo(const Monitor& monitor, bool fills);
    void hideCursor(bool hides);
    /// A fullscreen show stays up when it loses the focus. Other fullscreen windows yield to the focused one.
    void setIsShow(bool isShow);
    void setTitle(const std::string& title) override;
    void close();

    [[nodiscard]] bool closing() const;
    [[nodiscard]] bool fullscreen() const override;
    [[nodiscard]] bool hovered() const override;
    [[nodiscard]] int meaningOf(int key) const override;
    [[nodiscard]] bool focused() const;
    /// Returns the monitor that contains the window's centre.
    [[nodiscard]] std::optional<Monitor> monitor() const;
    /// This changes only in poll().
    [[nodiscard]] glm::ivec2 pixels() const override;
    [[nodiscard]] float pixelsPerPoint() const override;
    [[nodiscard]] float contentScale() const override;
    [[nodiscard]] bool isForFingers() const override { return false; }

private:
    static DesktopWindow& of(GLFWwindow* handle);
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
