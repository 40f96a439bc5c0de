// This part of DesktopWindow passes its input on to Dear ImGui.
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <algorithm>

#include "app/desktop/desktop_window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace murmur {

void DesktopWindow::attachGui() {
    // Otherwise Dear ImGui would unhide the cursor in every frame of a show.
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    // Input comes from the window's InputQueue, not from Dear ImGui's callbacks.
    ImGui_ImplGlfw_InitForOpenGL(handle_, /*install_callbacks=*/false);
}

void DesktopWindow::detachGui() {
    ImGui_ImplGlfw_Shutdown();
}

void DesktopWindow::feedGui(const FrameInput& input) {
    ImGui_ImplGlfw_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    const bool hasPointer = hovered() || focused() || std::ranges::count(input.buttons, true) > 0;
    const glm::vec2 pointer = hasPointer ? glm::vec2(input.pointer) : glm::vec2(-FLT_MAX);
    for (const unsigned letter : input.letters) io.AddInputCharacter(letter);
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(pointer.x, pointer.y);
    for (int button = 0; button < std::ssize(input.buttons); ++button)
        io.AddMouseButtonEvent(button, input.buttons[button]);
    if (input.wheel != glm::dvec2(0))
        io.AddMouseWheelEvent(static_cast<float>(input.wheel.x), static_cast<float>(input.wheel.y));
    for (const KeyEvent& event : input.keys)
        ImGui_ImplGlfw_KeyCallback(handle_, event.key, event.scancode, event.action, event.modifiers);
#else
    io.MousePos = {pointer.x, pointer.y};
    std::ranges::copy(input.buttons, io.MouseDown);
    io.MouseWheelH = static_cast<float>(input.wheel.x);
    io.MouseWheel = static_cast<float>(input.wheel.y);
    for (int key = 0; key <= GLFW_KEY_LAST; ++key) io.KeysDown[key] = input.heldKeys.contains(key);
    for (const KeyEvent& event : input.keys) {
        // Register a key that is pressed and released within one frame, or pressed in consecutive frames.
        if (event.isPress()) io.KeysDown[event.key] = true;
        if (event.action == GLFW_PRESS) io.KeysDownDuration[event.key] = -1;
    }
    const auto isDown = [&](int left, int right) {
        return input.heldKeys.contains(left) || input.heldKeys.contains(right);
    };
    io.KeyCtrl = isDown(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
    io.KeyShift = isDown(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
    io.KeyAlt = isDown(GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT);
    io.KeySuper = isDown(GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER);
    // Tab hides the panels, and must not also start typing in one.
    io.KeysDown[GLFW_KEY_TAB] = io.KeysDown[GLFW_KEY_TAB] && io.WantTextInput;
#endif
}

}  // namespace murmur
