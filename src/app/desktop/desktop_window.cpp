#include "app/desktop/desktop_window.h"

#include <cstdlib>
#include <glm/common.hpp>
#include <thread>

#include "base/error.h"
#include "device/opengl/context.h"
#include "platform/display.h"
#include "render/offscreen_renderer.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace murmur {
namespace {

std::string lastError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description == nullptr ? "no reason given" : description;
}

[[noreturn]] void giveUp(Cause kind) {
    const std::string cause = lastError();
    glfwTerminate();
    throw RunError("cannot open a window ({})", cause).about(kind);
}

/// This caps the frame rate on displays without vsync.
constexpr int kMaxFramesPerSecond = 300;

bool isWayland() {
    return std::getenv("WAYLAND_DISPLAY") != nullptr &&
           std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
}

int fastestRefreshRate() {
    int fastest = 60;
    for (const Monitor& monitor : monitors()) fastest = std::max(fastest, monitor.refreshRate);
    return fastest;
}

void setWindowHints() {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, device::debugWanted() ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    // A show must stay visible while another window has the focus.
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    for (const int unused : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS}) glfwWindowHint(unused, 0);
    for (const int name : {GLFW_X11_CLASS_NAME, GLFW_X11_INSTANCE_NAME}) glfwWindowHintString(name, "murmur");
    // This is GLFW_WAYLAND_APP_ID, which the library may support even if the header is older.
    constexpr int kWaylandAppId = 0x00026001;
    if (isWayland()) glfwWindowHintString(kWaylandAppId, "murmur");
}

}  // namespace

DesktopWindow::DesktopWindow(int width, int height) {
    if (!platform::openOnStrongGpu([&] { return open(width, height); })) giveUp(Cause::NoWindowDriver);
    glfwMakeContextCurrent(handle_);
    device::loadFunctions(glfwGetProcAddress);
    setVsync(true);
    shortestFrame_ =
        std::chrono::duration<double>(1.0 / (isWayland() ? fastestRefreshRate() : kMaxFramesPerSecond));
    listen();
}

DesktopWindow::DesktopWindow(int width, int height, const char* title, const DesktopWindow& first)
    : isFirst_(false) {
    // All other hints are still set from creating the first window.
    glfwWindowHint(GLFW_FOCUSED, GLFW_FALSE);
    glfwWindowHint(GLFW_FOCUS_ON_SHOW, GLFW_FALSE);
    handle_ = glfwCreateWindow(width, height, title, nullptr, first.handle_);
    if (handle_ == nullptr) throw RunError("cannot open a second window ({})", lastError());
    makeCurrent();
    setVsync(true);
    first.makeCurrent();
    listen();
}

bool DesktopWindow::open(int width, int height) {
    // A retry must reload the driver.
    glfwTerminate();
    if (glfwInit() == GLFW_FALSE) giveUp(Cause::NoDisplay);
    setWindowHints();
    for (const int major : {4, 3}) {
        // Not every driver can report a context reset.
        for (const int robustness : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
            glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
            glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
            handle_ = glfwCreateWindow(width, height, "murmur", nullptr, nullptr);
            if (handle_ != nullptr) return true;
        }
    }
    return false;
}

DesktopWindow& DesktopWindow::of(GLFWwindow* handle) {
    return *static_cast<DesktopWindow*>(glfwGetWindowUserPointer(handle));
}

void DesktopWindow::listen() {
    glfwSetWindowUserPointer(handle_, this);
    // Query the two sizes only once. Later queries could straddle a resize, whereas events update both.
    glfwGetFramebufferSize(handle_, &pixels_.x, &pixels_.y);
    glfwGetWindowSize(handle_, &points_.x, &points_.y);
    glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* handle, int width, int height) {
        of(handle).pixels_ = {width, height};
    });
    glfwSetWindowSizeCallback(handle_, [](GLFWwindow* handle, int width, int height) {
        of(handle).points_ = {width, height};
    });
    glfwSetWindowIconifyCallback(
        handle_, [](GLFWwindow* handle, int minimised) { of(handle).minimised_ = minimised != 0; });
    listenForInput();
}

void DesktopWindow::listenForInput() {
    findPointer();
    // The window may move under a stationary pointer.
    glfwSetWindowPosCallback(handle_,
                             [](GLFWwindow* handle, int /*x*/, int /*y*/) { of(handle).findPointer(); });
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        of(handle).input_.add(InputQueue::Move{{x, y}});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int /*modifiers*/) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
            of(handle).input_.add(InputQueue::Button{static_cast<std::size_t>(button), action == GLFW_PRESS});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        of(handle).input_.add(InputQueue::Wheel{{x, y}});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
        if (key != GLFW_KEY_UNKNOWN) of(handle).input_.add(KeyEvent{key, scancode, action, modifiers});
    });
    glfwSetCharCallback(
        handle_, [](GLFWwindow* handle, unsigned code) { of(handle).input_.add(InputQueue::Letter{code}); });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        of(handle).dropped_.insert(of(handle).dropped_.end(), paths, paths + count);
    });
}

void DesktopWindow::findPointer() {
    glm::dvec2 place;
    glfwGetCursorPos(handle_, &place.x, &place.y);
    input_.add(InputQueue::Move{place});
}

DesktopWindow::~DesktopWindow() {
    glfwDestroyWindow(handle_);
    if (isFirst_) glfwTerminate();
}

void DesktopWindow::poll() {
    glfwPollEvents();
}

void DesktopWindow::makeCurrent() const {
    glfwMakeContextCurrent(handle_);
}

void DesktopWindow::setVsync(bool waits) {
    // Under Wayland, a swap with vsync blocks for as long as the window is hidden. The compositor never
    // tears, so there present() limits the frame rate instead.
    glfwSwapInterval(waits && !isWayland() ? 1 : 0);
}

void DesktopWindow::present() {
    using Clock = std::chrono::steady_clock;
    glfwSwapBuffers(handle_);
    frameDue_ =
        std::max(frameDue_ + std::chrono::duration_cast<Clock::duration>(shortestFrame_), Clock::now());
    std::this_thread::sleep_until(frameDue_);
}

Picture DesktopWindow::capture() const {
    Picture picture(pixels().x, pixels().y);
    device::bindTarget(nullptr);
    readTile({0, 0, picture.width, picture.height}, picture);
    return picture;
}

std::optional<Monitor> DesktopWindow::monitor() const {
    glm::ivec2 corner;
    glfwGetWindowPos(handle_, &corner.x, &corner.y);
    const std::vector<Monitor> all = monitors();
    for (const Monitor& monitor : all) {
        const glm::ivec2 middle = corner + points_ / 2 - monitor.corner;
        const bool holdsIt =
            std::min(middle.x, middle.y) >= 0 && middle.x < monitor.size.x && middle.y < monitor.size.y;
        if (fullscreen() ? monitor.handle == glfwGetWindowMonitor(handle_) : holdsIt) return monitor;
    }
    return all.empty() ? std::nullopt : std::optional(all.front());
}

void DesktopWindow::setFullscreen(bool fills) {
    if (fills == fullscreen()) return;
    auto& [left, top, width, height] = windowed_;
    if (!fills) return glfwSetWindowMonitor(handle_, nullptr, left, top, width, height, GLFW_DONT_CARE);
    const std::optional<Monitor> chosen = monitor();
    glfwGetWindowPos(handle_, &left, &top);
    glfwGetWindowSize(handle_, &width, &height);
    if (chosen)
        glfwSetWindowMonitor(handle_, chosen->handle, 0, 0, chosen->size.x, chosen->size.y,
                             chosen->refreshRate);
}

void DesktopWindow::moveTo(const Monitor& monitor, bool fills) {
    setFullscreen(false);
    glm::ivec2 size;
    glfwGetWindowSize(handle_, &size.x, &size.y);
    const glm::ivec2 corner = monitor.corner + glm::max((monitor.size - size) / 2, 0);
    windowed_ = {corner.x, corner.y, size.x, size.y};
    // Move it even for fullscreen: some window managers ignore the requested monitor and use the current one.
    glfwSetWindowPos(handle_, corner.x, corner.y);
    if (!fills) return;
    glfwSetWindowMonitor(handle_, monitor.handle, 0, 0, monitor.size.x, monitor.size.y, monitor.refreshRate);
}

void DesktopWindow::hideCursor(bool hides) {
    if (hides != hidesCursor_)
        glfwSetInputMode(handle_, GLFW_CURSOR, hides ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL);
    hidesCursor_ = hides;
}

void DesktopWindow::setIsShow(bool isShow) {
    glfwSetWindowAttrib(handle_, GLFW_AUTO_ICONIFY,
                        !isShow && platform::fullscreenStaysOnTop() ? GLFW_TRUE : GLFW_FALSE);
}

void DesktopWindow::setTitle(const std::string& title) {
    glfwSetWindowTitle(handle_, title.c_str());
}

void DesktopWindow::close() {
    glfwSetWindowShouldClose(handle_, GLFW_TRUE);
}

bool DesktopWindow::closing() const {
    return glfwWindowShouldClose(handle_) != 0;
}

bool DesktopWindow::fullscreen() const {
    return glfwGetWindowMonitor(handle_) != nullptr;
}

bool DesktopWindow::hovered() const {
    return glfwGetWindowAttrib(handle_, GLFW_HOVERED) != 0;
}

int DesktopWindow::meaningOf(int key) const {
    const char* name = key >= GLFW_KEY_0 && key <= GLFW_KEY_9 ? nullptr : glfwGetKeyName(key, 0);
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : key;
}

bool DesktopWindow::focused() const {
    return glfwGetWindowAttrib(handle_, GLFW_FOCUSED) != 0;
}

glm::ivec2 DesktopWindow::pixels() const {
    return minimised_ || std::min({pixels_.x, pixels_.y, points_.x}) <= 0 ? glm::ivec2(0) : pixels_;
}

float DesktopWindow::pixelsPerPoint() const {
    return pixels().x > 0 ? static_cast<float>(pixels_.x) / static_cast<float>(points_.x) : 1;
}

float DesktopWindow::contentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return std::clamp(scale, 1.0F, 4.0F);
}

}  // namespace murmur
