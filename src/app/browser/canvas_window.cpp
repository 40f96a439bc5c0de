#include "app/browser/canvas_window.h"

#include <imgui_internal.h>

#include "app/browser/page.h"
#include "app/window/key_codes.h"
#include "app/window/layout.h"

namespace murmur {
namespace {

/// Returns Dear ImGui's name for a key that edits text or moves among controls.
ImGuiKey guiKeyOf(int key) {
    static const std::map<int, ImGuiKey> kKeys = {{GLFW_KEY_TAB, ImGuiKey_Tab},
                                                  {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                                  {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                                  {GLFW_KEY_UP, ImGuiKey_UpArrow},
                                                  {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
                                                  {GLFW_KEY_HOME, ImGuiKey_Home},
                                                  {GLFW_KEY_END, ImGuiKey_End},
                                                  {GLFW_KEY_DELETE, ImGuiKey_Delete},
                                                  {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                                  {GLFW_KEY_SPACE, ImGuiKey_Space},
                                                  {GLFW_KEY_ENTER, ImGuiKey_Enter},
                                                  {GLFW_KEY_ESCAPE, ImGuiKey_Escape}};
    if (key >= 'A' && key <= 'Z') return static_cast<ImGuiKey>(ImGuiKey_A + key - 'A');
    const auto found = kKeys.find(key);
    return found == kKeys.end() ? ImGuiKey_None : found->second;
}

bool isPopupOpen() {
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

/// Up and Down start to move among the controls: those of an open popup, or else the panel's.
bool beginsNavigating(ImGuiKey key) {
    const bool isUpright = key == ImGuiKey_UpArrow || key == ImGuiKey_DownArrow;
    if (isPopupOpen()) return isUpright || key == ImGuiKey_LeftArrow || key == ImGuiKey_RightArrow;
    ImGuiWindow* panel = ImGui::FindWindowByName("panel");
    if (!isUpright || panel == nullptr || !panel->Active) return false;
    ImGui::FocusWindow(panel);
    return true;
}

}  // namespace

void CanvasWindow::add(const PageEvent& event) {
    using Kind = PageEvent::Kind;
    const auto kind = static_cast<Kind>(event.kind);
    const auto which = static_cast<int>(event.which);
    const glm::dvec2 place(event.x, event.y);
    if (kind == Kind::Move || kind == Kind::FingerDown) usesFinger_ = kind == Kind::FingerDown;
    switch (kind) {
        case Kind::Move:
            return input_.add(InputQueue::Move{place});
        case Kind::Leave:
            return input_.add(InputQueue::Move{kNowhere});
        case Kind::Button:
            return input_.add(InputQueue::Button{static_cast<std::size_t>(which), event.x == GLFW_PRESS});
        case Kind::Wheel:
            return input_.add(InputQueue::Wheel{place});
        case Kind::Key:
            return input_.add(KeyEvent{which, 0, static_cast<int>(event.x), static_cast<int>(event.y)});
        case Kind::Letter:
            return input_.add(InputQueue::Letter{static_cast<unsigned>(which)});
        case Kind::FingerDown:
            return touch_.press(which, place);
        case Kind::FingerMove:
            return touch_.move(which, place);
        case Kind::FingerUp:
        case Kind::FingerCancel:
            return touch_.lift(which, kind == Kind::FingerCancel);
    }
}

FrameInput CanvasWindow::beginFrame(double seconds, const CanvasState& state,
                                    std::span<const PageEvent> events) {
    state_ = state;
    seconds_ = seconds;
    for (const PageEvent& event : events) add(event);
    touch_.advance(seconds, state.scale);
    ui::layout.showsTips = !usesFinger_ || touch_.isResting();
    FrameInput input = input_.takeFrame();
    isHovered_ = input.pointer != kNowhere;
    std::erase(input.path, kNowhere);
    return input;
}

bool CanvasWindow::isNavigating() {
    return !GImGui->NavDisableHighlight && GImGui->NavId != 0 && GImGui->NavWindow != nullptr;
}

void CanvasWindow::abandonFrame() {
    if (!GImGui->WithinFrameScope) return;
    ImGui::ErrorCheckEndFrameRecover(nullptr);
    ImGui::EndFrame();
}

void CanvasWindow::attachGui() {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    // InputQueue already spreads events over frames.
    io.ConfigInputTrickleEventQueue = false;
    // Pasted text arrives as typing, so nothing reads the clipboard.
    io.SetClipboardTextFn = [](void* /*user*/, const char* text) { page::copyText(text); };
    input_.add(InputQueue::Move{kNowhere});
}

void CanvasWindow::feedKeys(const FrameInput& input) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Ctrl, input.heldKeys.contains(GLFW_KEY_LEFT_CONTROL));
    io.AddKeyEvent(ImGuiMod_Shift, input.heldKeys.contains(GLFW_KEY_LEFT_SHIFT));
    // The browser repeats held keys itself, so each press lasts one frame.
    for (const ImGuiKey key : std::exchange(pressed_, {})) io.AddKeyEvent(key, false);
    for (const KeyEvent& event : input.keys) {
        const ImGuiKey key = guiKeyOf(event.key);
        if (!event.isPress() || key == ImGuiKey_None) continue;
        // Otherwise the key is a shortcut: Space pauses, for example, and must not also press a button.
        if (!io.WantTextInput && !isNavigating() && !beginsNavigating(key)) continue;
        if (key == ImGuiKey_Escape && !io.WantTextInput) ImGui::SetWindowFocus(nullptr);
        io.AddKeyEvent(key, true);
        // This registers a key that was also pressed in the last frame.
        ImGui::GetKeyData(key)->DownDuration = -1;
        pressed_.push_back(key);
    }
}

void CanvasWindow::feedGui(const FrameInput& input) {
    constexpr double kShortestFrame = 1e-4;
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime = static_cast<float>(std::max(seconds_, kShortestFrame));
    io.AddMousePosEvent(static_cast<float>(input.pointer.x), static_cast<float>(input.pointer.y));
    for (int button = 0; button < std::ssize(input.buttons); ++button)
        io.AddMouseButtonEvent(button, input.buttons[button]);
    io.AddMouseWheelEvent(static_cast<float>(input.wheel.x), static_cast<float>(input.wheel.y));
    for (const unsigned letter : input.letters) io.AddInputCharacter(letter);
    feedKeys(input);
}

void CanvasWindow::setFullscreen(bool fills) {
    if (fills != fullscreen()) page::setFullscreen(fills);
}

void CanvasWindow::setTitle(const std::string& title) {
    page::setTitle(title.c_str());
}

}  // namespace murmur
